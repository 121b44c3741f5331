// Which actions each menu lists, in groups.

import type { ActionId } from '../actions';

export const FILE: ActionId[][] = [
  ['new', 'open', 'vectorize'],
  ['save', 'saveAs', 'exportPng'],
];

export const EDIT: ActionId[][] = [
  ['undo', 'redo'],
  ['paste', 'duplicate', 'delete', 'selectAll'],
];

export const ARRANGE: ActionId[][] = [
  ['group', 'ungroup'],
  ['bringToFront', 'bringForward', 'sendBackward', 'sendToBack'],
  ['fitToGuide'],
];

export const ZOOM: ActionId[][] = [
  ['zoomIn', 'zoomOut'],
  ['zoomToFit', 'zoomToSelection', 'zoomToActualSize'],
];
