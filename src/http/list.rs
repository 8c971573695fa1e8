//! Pages of lists, and the cursors that lead from one to the next.

use std::str::FromStr;

use serde::Serialize;
use utoipa::ToSchema;

use super::{bounded::Bounded, limits::PAGE_ITEMS};
use crate::db::{Page, Paging};

const DEFAULT_LIMIT: u8 = 20;

pub type Limit = Bounded<u8, 1, PAGE_ITEMS>;

/// One page of a list.
#[derive(Serialize, ToSchema)]
pub struct List<T> {
    items: Vec<T>,
    /// The `cursor` for the next page, or null on the last.
    #[schema(required)]
    next: Option<String>,
}

impl<T> List<T> {
    pub fn new(items: impl IntoIterator<Item = T>, next: Option<&impl ToString>) -> Self {
        Self {
            items: items.into_iter().collect(),
            next: next.map(|key| hex::encode(key.to_string())),
        }
    }
}

impl<T: From<U>, U, K: ToString> From<Page<U, K>> for List<T> {
    fn from(page: Page<U, K>) -> Self {
        Self::new(page.items.into_iter().map(T::from), page.next.as_ref())
    }
}

/// A key of the list's order, in a form that clients take as opaque.
pub struct Cursor<K>(K);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a cursor of this list; send the `next` of the page before")]
pub struct BadCursor(String);

impl<K: FromStr> FromStr for Cursor<K> {
    type Err = BadCursor;

    fn from_str(cursor: &str) -> Result<Self, BadCursor> {
        let key = || String::from_utf8(hex::decode(cursor).ok()?).ok()?.parse().ok();
        key().map(Self).ok_or_else(|| BadCursor(cursor.to_owned()))
    }
}

pub fn paging<K>(limit: Option<Limit>, cursor: Option<Cursor<K>>) -> Paging<K> {
    Paging { limit: limit.map_or(DEFAULT_LIMIT, Limit::get), after: cursor.map(|Cursor(key)| key) }
}
