use std::path::PathBuf;
use std::sync::mpsc;
use std::{fs, thread};

use inkloom_neural::{Cancel, Model, ModelFile, Progress, Store, StoreError};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::hub::{Hub, Reply};

const SIZE: usize = 1_000_000;

fn weights() -> Vec<u8> {
    (0..SIZE).map(|index| (index % 251) as u8).collect()
}

/// An empty store of one model, `tiny`, and the hub that serves it.
struct Setting {
    store: Store,
    hub: Hub,
    folder: TempDir,
}

impl Setting {
    fn new(replies: &[Reply]) -> Self {
        let (hub, folder) = (Hub::serve(weights(), replies), TempDir::new().unwrap());
        let sha256 = Sha256::digest(weights()).iter().map(|byte| format!("{byte:02x}")).collect();
        let model = Model {
            name: "tiny".into(),
            purpose: "Tests".into(),
            license: "MIT".into(),
            repository: "maker/tiny".into(),
            revision: "main".into(),
            assist: true,
            files: vec![ModelFile { name: "weights".into(), size: SIZE as u64, sha256 }],
        };
        Self { store: Store::new(folder.path(), &hub.endpoint, vec![model]), hub, folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("tiny").join(name)
    }

    fn plant(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path("")).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn download(&self) -> Result<(), StoreError> {
        self.store.download("tiny", &Cancel::default(), |_| {})
    }

    fn missing(&self) -> usize {
        self.store.missing_bytes(&self.store.models()[0]) as usize
    }

    fn is_downloaded(&self) -> bool {
        self.store.is_downloaded(&self.store.models()[0])
    }

    /// Downloads, and checks the file and the first byte of every request so far.
    #[track_caller]
    fn assert_completes(&self, starts: &[usize]) {
        self.download().unwrap();
        assert!(self.is_downloaded() && fs::read(self.path("weights")).unwrap() == weights());
        assert!(!self.path("weights.part").exists());
        assert_eq!(self.hub.starts(), starts);
    }
}

#[test]
fn a_download_reports_rising_progress_and_is_not_repeated() {
    let setting = Setting::new(&[Reply::Honest]);
    assert_eq!((setting.is_downloaded(), setting.missing()), (false, SIZE));
    let mut reports = Vec::new();
    setting.store.download("tiny", &Cancel::default(), |progress| reports.push(progress)).unwrap();
    assert!(reports.len() > 3 && reports.is_sorted_by_key(|progress| progress.done));
    assert_eq!(reports.last(), Some(&Progress { done: SIZE as u64, total: SIZE as u64 }));
    assert_eq!(setting.hub.paths(), ["/maker/tiny/resolve/main/weights"]);
    setting.assert_completes(&[0]);
}

#[test]
fn a_connection_that_keeps_breaking_is_resumed_each_time() {
    Setting::new(&[Reply::CutAfter(200_000)]).assert_completes(&[0, 200_000, 400_000, 600_000, 800_000]);
}

#[test]
fn the_range_survives_a_redirect() {
    Setting::new(&[Reply::CutAfter(300), Reply::Redirect, Reply::Honest]).assert_completes(&[0, 300, 300]);
}

#[test]
fn a_server_without_ranges_starts_the_file_again() {
    Setting::new(&[Reply::CutAfter(300), Reply::IgnoreRange]).assert_completes(&[0, 300]);
}

#[test]
fn a_server_that_stays_down_fails_and_the_next_download_resumes() {
    let down = Reply::Status(503);
    let setting = Setting::new(&[Reply::CutAfter(300), down, down, down, Reply::Honest]);
    let message = setting.download().unwrap_err().to_string();
    assert!(message.contains("maker/tiny") && message.contains("503"), "{message}");
    assert_eq!(setting.missing(), SIZE - 300);
    setting.assert_completes(&[0, 300, 300, 300, 300]);
}

#[test]
fn a_missing_file_is_asked_for_once() {
    let setting = Setting::new(&[Reply::Status(404)]);
    assert!(setting.download().unwrap_err().to_string().contains("404"));
    assert_eq!(setting.hub.starts(), [0]);
}

#[test]
fn wrong_bytes_are_not_kept() {
    let setting = Setting::new(&[Reply::WrongByte, Reply::Honest]);
    assert!(matches!(setting.download(), Err(StoreError::Mismatch { what: "checksum", .. })));
    assert_eq!((setting.is_downloaded(), setting.missing()), (false, SIZE));
    setting.assert_completes(&[0, 0]);
}

#[test]
fn a_login_page_does_not_cost_what_had_arrived() {
    let setting = Setting::new(&[Reply::CutAfter(300), Reply::LoginPage, Reply::Honest]);
    assert!(matches!(setting.download(), Err(StoreError::Mismatch { what: "size", .. })));
    setting.assert_completes(&[0, 300, 300]);
}

#[test]
fn damaged_files_are_replaced() {
    for (name, length, starts) in
        [("weights", SIZE, &[0][..]), ("weights.part", 300, &[300, 0]), ("weights.part", SIZE + 1, &[0])]
    {
        let setting = Setting::new(&[Reply::Honest]);
        setting.plant(name, &vec![9; length]);
        setting.assert_completes(starts);
    }
}

#[test]
fn a_cancelled_download_resumes() {
    let (setting, cancel) = (Setting::new(&[Reply::Honest]), Cancel::default());
    let result = setting.store.download("tiny", &cancel, |progress| {
        if progress.done > 0 {
            cancel.cancel();
        }
    });
    assert!(matches!(result, Err(StoreError::Cancelled)) && !setting.is_downloaded());
    let kept = SIZE - setting.missing();
    assert!(0 < kept && kept < SIZE);
    setting.assert_completes(&[0, kept]);
}

#[test]
fn a_second_download_waits_for_the_first_and_removal_is_refused_meanwhile() {
    let setting = &Setting::new(&[Reply::Honest]);
    let (waiting, second_waits) = mpsc::channel();
    let mut waiting = Some(waiting);
    thread::scope(|scope| {
        let while_holding_the_lock = |_| {
            let Some(waiting) = waiting.take() else { return };
            assert!(matches!(setting.store.remove("tiny"), Err(StoreError::Busy(_))));
            scope.spawn(move || {
                setting.store.download("tiny", &Cancel::default(), |_| waiting.send(()).unwrap()).unwrap();
            });
            second_waits.recv().unwrap();
        };
        setting.store.download("tiny", &Cancel::default(), while_holding_the_lock).unwrap();
    });
    setting.assert_completes(&[0]);
}

#[test]
fn removal_takes_only_the_models_own_files() {
    let setting = Setting::new(&[Reply::Honest]);
    assert_eq!(setting.store.remove("tiny").unwrap(), 0);
    setting.download().unwrap();
    setting.plant("weights.part", b"12345");
    setting.plant("notes.txt", b"mine");
    assert_eq!(setting.store.remove("tiny").unwrap(), SIZE as u64 + 5);
    assert!(!setting.is_downloaded() && setting.path("notes.txt").exists());
    assert_eq!(setting.store.remove("..").unwrap_err().to_string(), "there is no model named ..; the models are tiny");
}
