//! Downloading one file over HTTP, carrying on where a connection broke.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use ureq::http::StatusCode;
use ureq::tls::{RootCerts, TlsConfig};

use super::part::{self, CHUNK, Part};
use super::{ModelFile, StoreError};
use crate::Cancel;

/// How long a server may stay silent before the connection counts as broken.
const SILENCE: Duration = Duration::from_secs(30);

/// The pause before each further try, while tries bring no new bytes. When they are used up the download fails.
const PAUSES: [Duration; 3] = [Duration::ZERO, Duration::from_millis(250), Duration::from_secs(1)];

/// Makes `destination` the file that `expected` describes. `report` hears how many of its bytes are on disk.
pub(super) fn fetch(
    url: &str,
    expected: &ModelFile,
    destination: &Path,
    cancel: &Cancel,
    report: &mut dyn FnMut(u64),
) -> Result<(), StoreError> {
    if part::is_intact(destination, expected, cancel)? {
        return Ok(());
    }
    let mut transfer = Transfer { agent: agent(), url, size: expected.size, cancel, report };
    let mut part = Part::open(destination, cancel)?;
    let resumed = part.length() > 0;
    transfer.fill(&mut part)?;
    if resumed && !part.matches(expected) {
        // The fault may lie in what the earlier try left, so the server gets a chance to send all of it.
        part.clear()?;
        transfer.fill(&mut part)?;
    }
    if !part.matches(expected) {
        part.clear()?;
        return Err(transfer.mismatch("checksum"));
    }
    part.finish(destination)
}

/// A client that trusts the system's certificates and follows the proxy variables.
#[expect(deprecated, reason = "ring has no post-quantum key exchange; these files are public, and checked by hash")]
fn agent() -> ureq::Agent {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    ureq::Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("inkloom/", env!("CARGO_PKG_VERSION")))
        .accept_encoding("identity")
        .http_status_as_error(false)
        .timeout_resolve(Some(SILENCE))
        .timeout_connect(Some(SILENCE))
        .timeout_per_read(Some(SILENCE))
        .build()
        .into()
}

struct Transfer<'a> {
    agent: ureq::Agent,
    url: &'a str,
    size: u64,
    cancel: &'a Cancel,
    report: &'a mut dyn FnMut(u64),
}

/// How one request ended early.
enum Stop {
    /// Asking again may work.
    Broken(String),
    Fatal(StoreError),
}

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Self {
        Self::Fatal(error)
    }
}

impl Transfer<'_> {
    /// Asks until `part` has the full size. This ends, since only a try that gets further than every earlier one
    /// earns more tries.
    fn fill(&mut self, part: &mut Part) -> Result<(), StoreError> {
        let mut furthest = part.length();
        let mut pauses = PAUSES.iter();
        while part.length() < self.size {
            match self.request(part) {
                Ok(()) => {}
                Err(Stop::Fatal(error)) => return Err(error),
                Err(Stop::Broken(cause)) => {
                    if part.length() > furthest {
                        (furthest, pauses) = (part.length(), PAUSES.iter());
                    }
                    thread::sleep(*pauses.next().ok_or_else(|| self.network(cause))?);
                }
            }
        }
        Ok(())
    }

    /// Asks once for the rest of the file, and appends what arrives.
    fn request(&mut self, part: &mut Part) -> Result<(), Stop> {
        self.advance(part)?;
        let mut request = self.agent.get(self.url);
        if part.length() > 0 {
            request = request.header("Range", format!("bytes={}-", part.length()));
        }
        let response = request.call().map_err(|cause| Stop::Broken(cause.to_string()))?;
        let start = match response.status() {
            StatusCode::PARTIAL_CONTENT => part.length(),
            StatusCode::OK => 0,
            StatusCode::RANGE_NOT_SATISFIABLE => return Err(self.mismatch("size").into()),
            status => {
                let cause = format!("the server answered {status}");
                let passing = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
                return Err(if passing { Stop::Broken(cause) } else { self.network(cause).into() });
            }
        };
        // Checked before anything is cleared: a Wi-Fi login page must not cost the bytes that have arrived.
        if response.body().content_length().is_some_and(|length| length != self.size - start) {
            return Err(self.mismatch("size").into());
        }
        if start == 0 {
            part.clear()?;
        }

        let mut body = response.into_body().into_reader().take(self.size - start);
        let mut chunk = vec![0; CHUNK];
        while part.length() < self.size {
            match body.read(&mut chunk).map_err(|cause| Stop::Broken(cause.to_string()))? {
                0 => return Err(Stop::Broken("the connection closed early".to_owned())),
                count => part.append(&chunk[..count])?,
            }
            self.advance(part)?;
        }
        Ok(())
    }

    fn advance(&mut self, part: &Part) -> Result<(), StoreError> {
        (self.report)(part.length());
        if self.cancel.is_cancelled() { Err(StoreError::Cancelled) } else { Ok(()) }
    }

    fn network(&self, cause: String) -> StoreError {
        StoreError::Network { url: self.url.to_owned(), cause }
    }

    fn mismatch(&self, what: &'static str) -> StoreError {
        StoreError::Mismatch { url: self.url.to_owned(), what }
    }
}
