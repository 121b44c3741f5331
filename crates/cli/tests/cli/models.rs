use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use crate::scratch::Scratch;

/// Starts `inkloom models download` against a hub on the loopback interface, and returns its first request.
fn start_download(scratch: &Scratch) -> (Child, TcpStream, Vec<String>) {
    let hub = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut command = scratch.command(&["models", "download"]);
    command.env("HF_ENDPOINT", format!("http://{}", hub.local_addr().unwrap())).stderr(Stdio::piped());
    let child = command.spawn().unwrap();
    let (connection, _) = hub.accept().unwrap();
    let request = BufReader::new(&connection).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    (child, connection, request)
}

#[test]
fn the_list_follows_the_store_and_remove_empties_it() {
    let scratch = Scratch::new();
    assert!(scratch.run(0, &["models", "list", "siglip"]).stdout.contains("816 MB  not downloaded  Apache-2.0"));
    scratch.write("models/siglip/model.safetensors.part", vec![0; 2_000_000]);
    assert!(scratch.run(0, &["models", "list"]).stdout.contains("814 MB to go"));
    let listed: serde_json::Value =
        serde_json::from_str(&scratch.run(0, &["models", "list", "--json"]).stdout).unwrap();
    assert_eq!(listed["models"][0]["downloaded"], false);

    scratch.run(2, &["models", "remove", "siglip", "sigilp"]).assert_says(&["sigilp", "siglip, dinov2, minilm"]);
    assert!(scratch.run(0, &["models", "remove", "siglip"]).stdout.contains("2 MB"));
    assert!(!scratch.path("models/siglip").exists());
}

#[test]
fn a_download_with_no_name_asks_the_mirror_for_the_encoders() {
    let scratch = Scratch::new();
    let (child, mut connection, request) = start_download(&scratch);
    assert_eq!(request[0], "GET /google/siglip-base-patch16-224/resolve/main/config.json HTTP/1.1");
    connection.write_all(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n").unwrap();
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && said.contains("config.json: the server answered 404"), "{said}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_stalled_download_and_frees_its_lock() {
    let scratch = Scratch::new();
    scratch.write("models/siglip/config.json.part", "{");
    let (child, _silent, request) = start_download(&scratch);
    assert!(request.contains(&"range: bytes=1-".to_owned()), "{request:?}");
    scratch.run(1, &["models", "remove", "siglip"]).assert_says(&["being downloaded"]);

    let interrupt = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert_eq!(scratch.text("models/siglip/config.json.part"), "{");
    scratch.run(0, &["models", "remove", "siglip"]);
}
