//! Hands each message to every mailbox that is open under its key on this replica.

use std::{
    collections::{HashMap, VecDeque},
    hash::Hash,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tokio::sync::Notify;

/// A mailbox that has more than this waiting is emptied, and told that it has missed some.
const CAPACITY: usize = 256;

#[derive(Debug, PartialEq, Eq)]
pub enum Mail<M> {
    Message(M),
    /// Messages have been lost, so whatever they tell of must be read again.
    Missed,
}

struct Queue<M> {
    mail: Mutex<VecDeque<Mail<M>>>,
    arrived: Notify,
}

type Queues<K, M> = HashMap<K, Vec<Arc<Queue<M>>>>;

#[derive(Clone)]
pub struct Mailboxes<K, M>(Arc<Mutex<Queues<K, M>>>);

pub struct Mailbox<K: Eq + Hash, M> {
    key: K,
    queue: Arc<Queue<M>>,
    all: Mailboxes<K, M>,
}

impl<K: Copy + Eq + Hash, M: Copy> Mailboxes<K, M> {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    pub fn open(&self, key: K) -> Mailbox<K, M> {
        let queue = Arc::new(Queue { mail: Mutex::default(), arrived: Notify::new() });
        lock(&self.0).entry(key).or_default().push(Arc::clone(&queue));
        Mailbox { key, queue, all: self.clone() }
    }

    /// Never waits for a reader.
    pub fn send(&self, key: K, message: M) {
        for queue in lock(&self.0).get(&key).into_iter().flatten() {
            queue.push(Mail::Message(message));
        }
    }

    /// Tells every mailbox that it may have missed some.
    pub fn report_loss(&self) {
        for queue in lock(&self.0).values().flatten() {
            queue.push(Mail::Missed);
        }
    }
}

impl<M> Queue<M> {
    fn push(&self, new: Mail<M>) {
        let mut mail = lock(&self.mail);
        if mail.len() < CAPACITY {
            mail.push_back(new);
        } else {
            *mail = VecDeque::from([Mail::Missed]);
        }
        self.arrived.notify_one();
    }
}

impl<K: Eq + Hash, M> Mailbox<K, M> {
    /// It is safe to cancel.
    pub async fn next(&mut self) -> Mail<M> {
        loop {
            if let Some(mail) = lock(&self.queue.mail).pop_front() {
                return mail;
            }
            self.queue.arrived.notified().await;
        }
    }
}

impl<K: Eq + Hash, M> Drop for Mailbox<K, M> {
    fn drop(&mut self) {
        let mut all = lock(&self.all.0);
        let Some(queues) = all.get_mut(&self.key) else { return };
        queues.retain(|queue| !Arc::ptr_eq(queue, &self.queue));
        if queues.is_empty() {
            all.remove(&self.key);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_reader_that_falls_behind_is_told_so_and_holds_up_no_other() {
        let mailboxes = Mailboxes::new();
        let (mut slow, mut quick) = (mailboxes.open('a'), mailboxes.open('a'));
        for number in 0..=CAPACITY + 1 {
            mailboxes.send('b', 0);
            mailboxes.send('a', number);
            assert_eq!(quick.next().await, Mail::Message(number));
        }
        assert_eq!(slow.next().await, Mail::Missed);
        assert_eq!(slow.next().await, Mail::Message(CAPACITY + 1));
        drop((slow, quick));
        assert!(lock(&mailboxes.0).is_empty());
    }
}
