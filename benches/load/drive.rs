//! Keeps many connections busy, and times their requests.

use std::{
    net::SocketAddr,
    time::{Duration, Instant},
};

use anyhow::Result;
use futures_util::{TryStreamExt, stream::FuturesUnordered};

use crate::client::Connection;

pub const CONNECTIONS: usize = 64;

pub struct Timings {
    /// Requests a second.
    pub rate: f64,
    sorted: Vec<Duration>,
}

impl Timings {
    pub fn new(mut times: Vec<Duration>, over: Duration) -> Self {
        times.sort_unstable();
        Self { rate: times.len() as f64 / over.as_secs_f64(), sorted: times }
    }

    /// In milliseconds.
    pub fn percentile(&self, percent: usize) -> f64 {
        self.sorted
            .get(self.sorted.len() * percent / 100)
            .map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
    }

    /// In milliseconds.
    pub fn slowest(&self) -> f64 {
        self.sorted.last().map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
    }
}

/// Repeats `request` on each connection for `time`. Each has a state of its own.
pub async fn drive<State: Default>(
    address: SocketAddr,
    time: Duration,
    request: impl AsyncFn(&mut Connection, &mut State) -> Result<()>,
) -> Result<Timings> {
    let started = Instant::now();
    let worker = async |_| {
        let (mut connection, mut state, mut times) =
            (Connection::open(address).await?, State::default(), Vec::new());
        while started.elapsed() < time {
            let sent = Instant::now();
            request(&mut connection, &mut state).await?;
            times.push(sent.elapsed());
        }
        anyhow::Ok(times)
    };
    let times = (0..CONNECTIONS).map(worker).collect::<FuturesUnordered<_>>().try_concat().await?;
    Ok(Timings::new(times, started.elapsed()))
}

/// One of `items`, at random.
pub fn pick<T>(items: &[T]) -> &T {
    &items[fastrand::usize(..items.len())]
}

/// Reads paths picked at random.
pub async fn read(address: SocketAddr, time: Duration, paths: &[String]) -> Result<Timings> {
    drive(address, time, async |connection, (): &mut ()| {
        connection.get(pick(paths).as_str()).await.map(drop)
    })
    .await
}

/// Reads paths picked at random, one at a time, so that no request waits for another.
pub async fn read_in_turn(
    connection: &mut Connection,
    time: Duration,
    paths: &[String],
) -> Result<Timings> {
    let started = Instant::now();
    let mut times = Vec::new();
    while started.elapsed() < time {
        let sent = Instant::now();
        connection.get(pick(paths).as_str()).await?;
        times.push(sent.elapsed());
    }
    Ok(Timings::new(times, started.elapsed()))
}

/// Makes `count` things, sharing the work among the connections.
pub async fn make<T>(
    address: SocketAddr,
    count: usize,
    one: impl AsyncFn(&mut Connection, usize) -> Result<T>,
) -> Result<Vec<T>> {
    let worker = async |first| {
        let (mut connection, mut made) = (Connection::open(address).await?, Vec::new());
        for index in (first..count).step_by(CONNECTIONS) {
            made.push(one(&mut connection, index).await?);
        }
        Ok(made)
    };
    (0..CONNECTIONS).map(worker).collect::<FuturesUnordered<_>>().try_concat().await
}
