//! What a feature hands the writer, and how its outcome comes back.

use std::convert::Infallible;

use futures_util::future::BoxFuture;
use tokio::sync::oneshot;

use super::{Connection, Error, Sql};

/// Statements that commit together.
pub trait Write: Send + Sync + 'static {
    type Output: Send;
    /// Why the stored data rules the write out.
    type Conflict: Send;

    /// Runs within a transaction, which on SQLite other writes share. So it waits on nothing but `db`,
    /// and changes nothing else, as it is undone and run again if one of them meets a conflict.
    fn apply(
        &self,
        db: &mut Connection<'_>,
    ) -> impl Future<Output = Result<Self::Output, Rollback<Self::Conflict>>> + Send;

    /// A single statement needs no transaction of its own.
    fn is_single_statement(&self) -> bool {
        false
    }
}

impl Write for Sql {
    /// How many rows it changed.
    type Output = u64;
    type Conflict = Infallible;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<u64, Rollback<Infallible>> {
        Ok(db.execute(self.clone()).await?)
    }

    fn is_single_statement(&self) -> bool {
        true
    }
}

/// Why a write is to be undone.
pub enum Rollback<C> {
    Conflict(C),
    Failure(Error),
}

impl<C> From<Error> for Rollback<C> {
    fn from(error: Error) -> Self {
        Self::Failure(error)
    }
}

/// A [`Write`] of any type, with its caller waiting.
pub type QueuedWrite = Box<dyn Queued>;

pub trait Queued: Send {
    fn is_single_statement(&self) -> bool;
    /// Says whether to keep what it wrote.
    fn apply<'a>(&'a mut self, db: &'a mut Connection<'_>) -> BoxFuture<'a, Result<bool, Error>>;
    /// Answers the caller, once the transaction has ended.
    fn finish(self: Box<Self>, committed: Result<(), Error>);
}

type Outcome<W> = Result<<W as Write>::Output, <W as Write>::Conflict>;

struct Pending<W: Write> {
    write: W,
    outcome: Option<Outcome<W>>,
    reply: oneshot::Sender<Result<Outcome<W>, Error>>,
}

pub fn queue<W: Write>(write: W) -> (QueuedWrite, oneshot::Receiver<Result<Outcome<W>, Error>>) {
    let (reply, outcome) = oneshot::channel();
    (Box::new(Pending { write, outcome: None, reply }), outcome)
}

impl<W: Write> Queued for Pending<W> {
    fn is_single_statement(&self) -> bool {
        self.write.is_single_statement()
    }

    fn apply<'a>(&'a mut self, db: &'a mut Connection<'_>) -> BoxFuture<'a, Result<bool, Error>> {
        Box::pin(async move {
            let outcome = match self.write.apply(db).await {
                Ok(output) => Ok(output),
                Err(Rollback::Conflict(conflict)) => Err(conflict),
                Err(Rollback::Failure(error)) => return Err(error),
            };
            Ok(self.outcome.insert(outcome).is_ok())
        })
    }

    fn finish(self: Box<Self>, committed: Result<(), Error>) {
        let Self { outcome, reply, .. } = *self;
        let outcome = committed.map(|()| outcome.expect("a write is applied before its commit"));
        let _ = reply.send(outcome);
    }
}
