use std::time::Duration;

use ipnet::IpNet;

pub const BODY_BYTES: usize = 64 * 1024;
pub const FILE_BYTES: usize = gomoku_records::MAX_BYTES;
/// What all the files that are being imported may hold between them.
pub const UPLOAD_BYTES: usize = 4 * FILE_BYTES;
/// What the large answers that have yet to be read may hold between them.
pub const UNSENT_BYTES: usize = 32 << 20;
/// What a connection gathers before it writes. Twice this fits the buffer that actix starts it with.
pub const WRITE_BYTES: usize = 4_000;
pub const JSON_DEPTH: usize = 16;
pub const HEADER_TIMEOUT: Duration = Duration::from_secs(5);
pub const PAGE_ITEMS: u64 = 100;
pub const IDEMPOTENCY_KEY_BYTES: usize = 255;

/// The limits on requests that the operator sets.
#[derive(Debug, Clone)]
pub struct Limits {
    /// Requests a second for each client; 0 is no limit.
    pub rate: u32,
    pub trusted_proxies: Vec<IpNet>,
    pub body_timeout: Duration,
}

impl Limits {
    /// How long a game file may take to arrive.
    pub const fn file_timeout(&self) -> Duration {
        self.body_timeout.saturating_mul(6)
    }

    /// How long a client may leave an answer unread, before its connection is closed.
    pub const fn send_timeout(&self) -> Duration {
        self.file_timeout()
    }

    /// How many requests a client that has been quiet may send at once.
    pub const fn burst(&self) -> u32 {
        self.rate.saturating_mul(5)
    }
}
