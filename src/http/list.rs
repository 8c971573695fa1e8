//! Pages of lists, and the cursors that lead from one to the next.

use std::{
    collections::VecDeque,
    convert::Infallible,
    pin::Pin,
    str::FromStr,
    task::{Context, Poll},
};

use actix_web::body::{BodySize, MessageBody};
use bytes::Bytes;

use serde::Serialize;
use utoipa::ToSchema;

use super::{bounded::Bounded, limits::PAGE_ITEMS};
use crate::{
    db::{Page, Paging},
    shares::Lease,
};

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

impl<T> From<Vec<T>> for List<T> {
    /// A list that is short enough to need one page.
    fn from(items: Vec<T>) -> Self {
        Self { items, next: None }
    }
}

impl<T: From<U>, U, K: ToString> From<Page<U, K>> for List<T> {
    fn from(page: Page<U, K>) -> Self {
        Self {
            items: page.items.into_iter().map(T::from).collect(),
            next: page.next.as_ref().map(cursor),
        }
    }
}

/// A [`List`] of items that are JSON already. It is sent as the client reads it, and holds its
/// lease until then.
pub struct ListBody {
    pieces: VecDeque<Bytes>,
    _lease: Lease,
}

impl ListBody {
    pub fn new(page: Page<Bytes, impl ToString>, lease: Lease) -> Self {
        let mut pieces = VecDeque::from([Bytes::from_static(br#"{"items":["#)]);
        for (index, item) in page.items.into_iter().enumerate() {
            if index > 0 {
                pieces.push_back(Bytes::from_static(b","));
            }
            pieces.push_back(item);
        }
        let next = serde_json::json!(page.next.as_ref().map(cursor));
        pieces.push_back(format!(r#"],"next":{next}}}"#).into());
        Self { pieces, _lease: lease }
    }
}

impl MessageBody for ListBody {
    type Error = Infallible;

    fn size(&self) -> BodySize {
        BodySize::Sized(self.pieces.iter().map(|piece| piece.len() as u64).sum())
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<Result<Bytes, Infallible>>> {
        Poll::Ready(self.pieces.pop_front().map(Ok))
    }
}

pub fn cursor(key: &impl ToString) -> String {
    hex::encode(key.to_string())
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
