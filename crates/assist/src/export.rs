//! Writing drawings out, with the licence notices that their library shapes require.
