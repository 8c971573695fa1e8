//! Start-time fair queueing: the next task is that of the client who has had the least time.

use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

use super::ClientId;

/// How much of one client's work may be running or waiting, for each thread that it may use.
pub const BACKLOG: Duration = Duration::from_millis(1_800);
/// How many times that a task may find before it, of its own client's work and others' together.
const MAX_WAIT_IN_BACKLOGS: u32 = 3;

pub struct Scheduler<Task> {
    threads: u32,
    threads_per_client: u32,
    accounts: HashMap<ClientId, Account<Task>>,
    /// The `served` of the last client to start a task. A newcomer starts level with it.
    virtual_time: Duration,
}

struct Account<Task> {
    waiting: VecDeque<(Task, Duration)>,
    running: u32,
    /// The estimates of the tasks that are running or waiting.
    pending: Duration,
    /// The time that its tasks have taken, with an estimate for each that is running.
    served: Duration,
}

/// A task that has started.
#[derive(Clone, Copy)]
pub struct Ticket {
    client: ClientId,
    estimate: Duration,
}

impl<Task> Scheduler<Task> {
    pub fn new(threads: u32, threads_per_client: u32) -> Self {
        Self { threads, threads_per_client, accounts: HashMap::new(), virtual_time: Duration::ZERO }
    }

    pub fn backlog(&self) -> Duration {
        self.accounts.values().map(|account| account.pending).sum()
    }

    /// Whether such a task would be within its client's share, and be done soon.
    pub fn admits(&self, client: ClientId, estimate: Duration) -> bool {
        let own =
            estimate + self.accounts.get(&client).map_or(Duration::ZERO, |account| account.pending);
        // Each other client gets as much time as this one, and no more.
        let others = self.accounts.iter().filter(|&(&other, _)| other != client);
        let interleaved: Duration = others.map(|(_, account)| account.pending.min(own)).sum();
        own <= BACKLOG * self.threads_per_client
            && own + interleaved <= BACKLOG * self.threads * MAX_WAIT_IN_BACKLOGS
    }

    pub fn push(&mut self, client: ClientId, estimate: Duration, task: Task) {
        let account = self.accounts.entry(client).or_insert_with(|| Account {
            waiting: VecDeque::new(),
            running: 0,
            pending: Duration::ZERO,
            served: Duration::ZERO,
        });
        // Time away earns no credit.
        account.served = account.served.max(self.virtual_time);
        account.pending += estimate;
        account.waiting.push_back((task, estimate));
    }

    pub fn start_next(&mut self) -> Option<(Task, Ticket)> {
        let ready = self.accounts.iter_mut().filter(|(_, account)| {
            !account.waiting.is_empty() && account.running < self.threads_per_client
        });
        let (&client, account) = ready.min_by_key(|(_, account)| account.served)?;
        let (task, estimate) = account.waiting.pop_front()?;
        self.virtual_time = self.virtual_time.max(account.served);
        account.served += estimate;
        account.running += 1;
        Some((task, Ticket { client, estimate }))
    }

    /// Charges the client what the task really `took`.
    pub fn finish(&mut self, Ticket { client, estimate }: Ticket, took: Duration) {
        if let Some(account) = self.accounts.get_mut(&client) {
            account.running -= 1;
            account.pending -= estimate;
            account.served = (account.served + took).saturating_sub(estimate);
        }
        let is_active =
            |account: &Account<Task>| account.running > 0 || !account.waiting.is_empty();
        // A debt matters only while there is someone to let past.
        let is_contended = self.accounts.values().any(is_active);
        self.accounts.retain(|_, account| {
            is_active(account) || is_contended && account.served > self.virtual_time
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEAVY: ClientId = ClientId(1);
    const LIGHT: ClientId = ClientId(2);
    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn a_full_queue_refuses_the_client_who_filled_it() {
        let mut scheduler = Scheduler::new(2, 2);
        let mut admitted = 0;
        while scheduler.admits(HEAVY, 900 * MS) {
            scheduler.push(HEAVY, 900 * MS, "heavy");
            admitted += 1;
        }
        assert_eq!(admitted, 4);
        scheduler.start_next();
        assert!(scheduler.admits(LIGHT, 900 * MS));
        scheduler.push(LIGHT, 900 * MS, "light");
        assert_eq!(scheduler.start_next().map(|(task, _)| task), Some("light"));
    }

    #[test]
    fn a_crowd_is_refused_once_the_wait_is_too_long() {
        let mut scheduler = Scheduler::new(2, 2);
        for client in (0..100).map(ClientId) {
            if scheduler.admits(client, 900 * MS) {
                scheduler.push(client, 900 * MS, ());
            }
        }
        assert_eq!(scheduler.backlog(), 12 * 900 * MS);
    }

    #[test]
    fn time_is_shared_by_what_tasks_really_take() {
        let mut scheduler = Scheduler::new(1, 1);
        for _ in 0..200 {
            scheduler.push(HEAVY, MS, 50 * MS);
            scheduler.push(LIGHT, MS, MS);
        }
        let mut slow_tasks = 0;
        for _ in 0..102 {
            let (took, ticket) = scheduler.start_next().expect("both have tasks left");
            scheduler.finish(ticket, took);
            slow_tasks += u32::from(took > MS);
        }
        assert_eq!(slow_tasks, 2);
    }

    #[test]
    fn a_client_at_its_threads_waits_while_one_is_kept_free() {
        let mut scheduler = Scheduler::new(2, 1);
        scheduler.push(HEAVY, MS, ());
        scheduler.push(HEAVY, MS, ());
        let ((), first) = scheduler.start_next().expect("a thread is free");
        assert!(scheduler.start_next().is_none());
        scheduler.finish(first, MS);
        let ((), second) = scheduler.start_next().expect("the first has finished");
        scheduler.finish(second, MS);
        assert!(scheduler.accounts.is_empty());
    }
}
