//! Values that are written as JSON strings.

use std::{
    fmt::{self, Display},
    time::{Duration, UNIX_EPOCH},
};

use gomoku_rules::Timestamp;
use serde::{Serialize, Serializer};

/// The end of the year 9999, past which RFC 3339 cannot go.
const LAST_MILLISECOND: i64 = 253_402_300_799_999;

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
