//! Threads for slow work, which the clients take turns at.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

pub use super::scheduler::BACKLOG;
use super::{
    ClientId,
    scheduler::{Scheduler, Ticket},
};

/// A thread that has had nothing to do for this long gives its memory back.
const IDLE: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "your share of the queue for this work is full, and nothing was stored; try again shortly"
    )]
    QueueFull,
    #[error("a worker failed")]
    Panicked,
}

pub struct Options {
    pub name: &'static str,
    pub threads: u16,
    /// Fewer than `threads` keeps some free for others, where tasks are too long to wait behind.
    pub threads_per_client: u16,
    /// How far the threads give way to requests, from 0 to 19.
    pub niceness: i32,
}

impl Options {
    pub const fn new(name: &'static str, threads: u16, niceness: i32) -> Self {
        Self { name, threads, threads_per_client: threads, niceness }
    }
}

/// A task gives the way to deliver its result, which happens once it is off the queue.
type Task<State> = Box<dyn FnOnce(&mut State) -> Delivery + Send>;
type Delivery = Box<dyn FnOnce()>;

/// Each thread has a `State` of its own, such as an engine.
pub struct WorkerPool<State> {
    scheduler: Mutex<Scheduler<Task<State>>>,
    has_work: Condvar,
}

impl<State: Default + 'static> WorkerPool<State> {
    pub fn start(options: &Options) -> io::Result<Arc<Self>> {
        let scheduler = Scheduler::new(options.threads.into(), options.threads_per_client.into());
        let pool = Arc::new(Self { scheduler: Mutex::new(scheduler), has_work: Condvar::new() });
        for _ in 0..options.threads {
            let pool = Arc::clone(&pool);
            let niceness = options.niceness;
            thread::Builder::new().name(options.name.to_owned()).spawn(move || {
                lower_priority(niceness);
                pool.work();
            })?;
        }
        Ok(pool)
    }

    /// Runs `work` in the client's turn, unless they have had their share or have gone by then.
    pub async fn run<T: Send + 'static>(
        &self,
        client: ClientId,
        estimate: Duration,
        work: impl FnOnce(&mut State) -> T + Send + 'static,
    ) -> Result<T, Error> {
        // However long a task is, a client may have one.
        let estimate = estimate.min(BACKLOG);
        let outcome = {
            let scheduler = self.scheduler();
            if !scheduler.admits(client, estimate) {
                return Err(Error::QueueFull);
            }
            self.enqueue(scheduler, client, estimate, work)
        };
        outcome.await.map_err(|_| Error::Panicked)
    }

    /// The same for work that has been promised, and so waits however long the queue is.
    pub async fn run_promised<T: Send + 'static>(
        &self,
        client: ClientId,
        estimate: Duration,
        work: impl FnOnce(&mut State) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let outcome = self.enqueue(self.scheduler(), client, estimate, work);
        outcome.await.map_err(|_| Error::Panicked)
    }

    /// The estimated length of the tasks that are running or waiting.
    pub fn backlog(&self) -> Duration {
        self.scheduler().backlog()
    }

    fn enqueue<T: Send + 'static>(
        &self,
        mut scheduler: MutexGuard<'_, Scheduler<Task<State>>>,
        client: ClientId,
        estimate: Duration,
        work: impl FnOnce(&mut State) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (reply, outcome) = oneshot::channel();
        let task = move |state: &mut State| -> Delivery {
            if reply.is_closed() {
                return Box::new(|| ());
            }
            let result = work(state);
            Box::new(move || drop(reply.send(result)))
        };
        scheduler.push(client, estimate, Box::new(task));
        drop(scheduler);
        self.has_work.notify_one();
        outcome
    }

    fn work(&self) {
        let mut state = None;
        loop {
            let Some((task, ticket)) = self.next_task() else {
                state = None;
                mimalloc::collect(true);
                continue;
            };
            let started = Instant::now();
            // A panic fails its own request and no other.
            let delivery = catch_unwind(AssertUnwindSafe(|| task(state.get_or_insert_default())));
            self.scheduler().finish(ticket, started.elapsed());
            if let Ok(deliver) = delivery {
                deliver();
            }
        }
    }

    /// Waits for a task for up to [`IDLE`].
    fn next_task(&self) -> Option<(Task<State>, Ticket)> {
        let mut next = None;
        let _scheduler = self.has_work.wait_timeout_while(self.scheduler(), IDLE, |scheduler| {
            next = scheduler.start_next();
            next.is_none()
        });
        next
    }

    fn scheduler(&self) -> MutexGuard<'_, Scheduler<Task<State>>> {
        self.scheduler.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Makes this thread give way to requests. Only Linux keeps a priority for each thread.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn lower_priority(niceness: i32) {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(niceness) {
        tracing::warn!(%error, "cannot lower a worker's priority");
    }
}
