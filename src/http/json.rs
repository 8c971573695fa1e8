//! Writes JSON, and the values that are strings in it.

use std::{
    fmt::{self, Display},
    io::BufWriter,
    time::{Duration, UNIX_EPOCH},
};

use gomoku_rules::Timestamp;
use serde::{Serialize, Serializer};

/// The end of the year 9999, past which RFC 3339 cannot go.
const LAST_MILLISECOND: i64 = 253_402_300_799_999;

/// `serde_json::to_vec`, for a hot path whose JSON takes up to about `capacity` bytes.
pub fn to_vec(value: &impl Serialize, capacity: usize) -> serde_json::Result<Vec<u8>> {
    // Each comma and quote is a write of its own, which is inlined for this writer and not for a `Vec`.
    let mut json = BufWriter::with_capacity(capacity, Vec::new());
    serde_json::to_writer(&mut json, value)?;
    json.into_inner().map_err(|error| serde_json::Error::io(error.into_error()))
}

/// Serialises as the value's `Display` text, with no string in between.
#[derive(Clone, Copy)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Serialises as RFC 3339 in UTC, to the millisecond.
#[derive(Clone, Copy)]
pub struct Time(pub Timestamp);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millis = self.0.millis().clamp(0, LAST_MILLISECOND).unsigned_abs();
        humantime::format_rfc3339_millis(UNIX_EPOCH + Duration::from_millis(millis)).fmt(f)
    }
}

pub fn texts<T: Copy>(values: &[T]) -> Vec<Text<T>> {
    values.iter().copied().map(Text).collect()
}
