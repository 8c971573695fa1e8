//! Asking for lists, a page at a time.

use gomoku_rules::Rule;

use super::{Name, Status, Verdict};

/// Which page of a list is wanted. `K` is a place in the list's order.
#[derive(Debug, Clone)]
pub struct Paging<K> {
    pub limit: u8,
    /// The place of the last item on the page before.
    pub after: Option<K>,
}

#[derive(Debug)]
pub struct Page<T, K> {
    pub items: Vec<T>,
    /// Where the next page starts, if there is one.
    pub next: Option<K>,
}

impl<K> Paging<K> {
    /// One more than fits, which shows whether another page follows.
    pub fn rows(&self) -> i64 {
        i64::from(self.limit) + 1
    }

    pub fn page<T>(&self, mut rows: Vec<(K, T)>) -> Page<T, K> {
        let more = rows.len() > usize::from(self.limit);
        rows.truncate(self.limit.into());
        let (mut places, items): (Vec<_>, _) = rows.into_iter().unzip();
        Page { items, next: places.pop().filter(|_| more) }
    }
}

#[derive(Debug, Clone)]
pub struct GameFilter {
    pub player: Option<Name>,
    /// Of `player`.
    pub opponent: Option<Name>,
    /// For `player`.
    pub verdict: Option<Verdict>,
    pub status: Option<Status>,
    pub rule: Option<Rule>,
    pub counted: Option<bool>,
}

/// What a leaderboard is ordered by, over all rules or one.
#[derive(Debug, Clone, Copy)]
pub enum Ranking {
    Wins(Option<Rule>),
    Games(Option<Rule>),
    Rating(Rule),
}

/// A place on a leaderboard. Players with the same score are in the order of their keys.
#[derive(Debug, Clone)]
pub struct Standing {
    pub score: f64,
    pub key: String,
}
