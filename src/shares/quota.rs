//! Shares something that clients hold, such as streams or bytes, by dynamic thresholds: a client may
//! hold a multiple of what is still free, and so always leaves some for the next.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::ClientId;

#[derive(Clone)]
pub struct Quota {
    capacity: usize,
    multiple: usize,
    holdings: Arc<Mutex<Holdings>>,
}

#[derive(Default)]
struct Holdings {
    total: usize,
    by_client: HashMap<ClientId, usize>,
}

/// What one request holds. Dropping it gives that back.
pub struct Lease {
    quota: Quota,
    client: ClientId,
    amount: usize,
}

impl Quota {
    /// A client who is alone can hold `multiple` parts in `multiple + 1` of `capacity`.
    pub fn new(capacity: usize, multiple: usize) -> Self {
        Self { capacity, multiple, holdings: Arc::default() }
    }

    pub const fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn held(&self) -> usize {
        self.holdings().total
    }

    /// A lease of nothing yet.
    pub fn lease(&self, client: ClientId) -> Lease {
        Lease { quota: self.clone(), client, amount: 0 }
    }

    fn holdings(&self) -> MutexGuard<'_, Holdings> {
        self.holdings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Lease {
    /// Takes `more`, unless the client has had its share. One that holds nothing gets whatever fits.
    #[must_use]
    pub fn grow(&mut self, more: usize) -> bool {
        let mut holdings = self.quota.holdings();
        let Some(left) = (self.quota.capacity - holdings.total).checked_sub(more) else {
            return false;
        };
        let own = holdings.by_client.get(&self.client).copied().unwrap_or(0);
        if own > 0 && own + more > left.saturating_mul(self.quota.multiple) {
            return false;
        }
        holdings.total += more;
        holdings.by_client.insert(self.client, own + more);
        self.amount += more;
        true
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut holdings = self.quota.holdings();
        holdings.total -= self.amount;
        if let Some(own) = holdings.by_client.remove(&self.client)
            && own > self.amount
        {
            holdings.by_client.insert(self.client, own - self.amount);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take_all(quota: &Quota, client: i64) -> Lease {
        let mut lease = quota.lease(ClientId(client));
        while lease.grow(1) {}
        lease
    }

    #[test]
    fn each_greedy_client_leaves_some_for_the_next() {
        let quota = Quota::new(100, 4);
        let leases = [1, 2, 3, 4, 5].map(|client| take_all(&quota, client));
        assert_eq!(leases.each_ref().map(|lease| lease.amount), [80, 16, 3, 1, 0]);
        drop(leases);
        assert_eq!(quota.held(), 0);
        assert!(quota.holdings().by_client.is_empty());
    }
}
