//! All SQL, for SQLite and PostgreSQL alike.

mod backup;
mod copy;
mod document;
mod error;
mod games;
mod listings;
mod loader;
mod location;
mod migrate;
mod notices;
mod players;
mod pool;
mod ratings;
mod receipts;
mod records;
mod results;
mod sql;
mod write;
mod writer;

pub use backup::backup;
pub use copy::copy;
use error::Result;
pub use error::StoreError;
use loader::Loader;
pub use location::Location;
pub use notices::Notice;
use pool::Pool;
pub use receipts::Receipt;
use sql::sql;
pub use write::{Change, Write};
use writer::Writer;

pub struct Store {
    pool: Pool,
    loader: Loader,
    writer: Writer,
}

impl Store {
    /// Creates and migrates the database as needed.
    pub async fn open(location: &Location) -> anyhow::Result<Self> {
        let pool = Pool::open(location).await?;
        Ok(Self { loader: Loader::start(pool.clone()), writer: Writer::start(&pool), pool })
    }

    /// Makes `write` durable, whole or not at all. Gives `false` if its condition does not hold.
    pub async fn write(&self, write: Write) -> Result<bool> {
        self.writer.write(write).await
    }

    /// Checks that the database can be read and written.
    pub async fn check(&self) -> Result<()> {
        self.pool.fetch::<(i64,)>(sql!("SELECT seq FROM games LIMIT 1")).await?;
        self.write(Write::ForgetReceipts(crate::model::now())).await.map(drop)
    }

    /// Waits for the writes under way, and leaves an SQLite database as a single file.
    pub async fn close(&self) {
        self.pool.close().await;
        self.writer.close().await;
    }
}
