//! Reads a list a page at a time, by keyset.

/// Which page of a list is wanted. `K` is the key that the list is ordered by.
#[derive(Debug, Clone)]
pub struct Paging<K> {
    pub limit: u8,
    /// The key of the last item on the page before.
    pub after: Option<K>,
}

#[derive(Debug)]
pub struct Page<T, K> {
    pub items: Vec<T>,
    /// The key after which the next page starts, if there is one.
    pub next: Option<K>,
}

impl<K> Paging<K> {
    pub const fn first(limit: u8) -> Self {
        Self { limit, after: None }
    }

    /// The page after this one, whose `next` was `last`.
    pub const fn following(&self, last: K) -> Self {
        Self { limit: self.limit, after: Some(last) }
    }

    /// One more than fits, which shows whether another page follows.
    pub fn rows(&self) -> i64 {
        i64::from(self.limit) + 1
    }

    pub fn page<T>(&self, mut rows: Vec<(K, T)>) -> Page<T, K> {
        let has_more = rows.len() > usize::from(self.limit);
        rows.truncate(self.limit.into());
        let (mut keys, items): (Vec<_>, _) = rows.into_iter().unzip();
        Page { items, next: if has_more { keys.pop() } else { None } }
    }
}
