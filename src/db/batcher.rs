//! Serves the requests that are waiting in one trip to the database.
//!
//! A trip costs far more than a row does. It starts only after each of its requests was made, so
//! none sees older data than it would have seen alone.

use tokio::sync::{mpsc, oneshot};

use super::{Error, Result};

const QUEUE: usize = 32_768;

pub struct Batcher<In, Out>(mpsc::Sender<(In, oneshot::Sender<Result<Out>>)>);

impl<In: Send + 'static, Out: Send + 'static> Batcher<In, Out> {
    /// `trip` gives an output for each input, in their order, and has `state` to work with. One runs at a time.
    pub fn start<State, Trip>(
        max_batch: usize,
        state: State,
        trip: fn(State, Vec<In>) -> Trip,
    ) -> Self
    where
        State: Clone + Send + 'static,
        Trip: Future<Output = Result<Vec<Out>>> + Send + 'static,
    {
        let (requests, mut queue) = mpsc::channel(QUEUE);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, max_batch).await > 0 {
                let (inputs, replies) = batch.drain(..).unzip();
                answer(replies, trip(state.clone(), inputs).await);
            }
        });
        Self(requests)
    }

    pub async fn call(&self, input: In) -> Result<Out> {
        let (reply, output) = oneshot::channel();
        self.0.try_send((input, reply)).map_err(|_| Error::Overloaded)?;
        output.await.map_err(|_| sqlx::Error::PoolClosed)?
    }
}

impl<In, Out> Clone for Batcher<In, Out> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

fn answer<Out>(replies: Vec<oneshot::Sender<Result<Out>>>, outputs: Result<Vec<Out>>) {
    match outputs {
        Ok(outputs) => {
            for (reply, output) in replies.into_iter().zip(outputs) {
                let _ = reply.send(Ok(output));
            }
        }
        Err(error) => {
            for reply in replies {
                let _ = reply.send(Err(error.clone()));
            }
        }
    }
}
