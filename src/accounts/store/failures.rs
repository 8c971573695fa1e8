//! The `failed_sign_ins` table. It counts by name, by client and by both, for all replicas.

use std::time::Duration;

use gomoku_rules::Timestamp;

use crate::{
    db::{self, Connection, Database, Rollback, Write, sql},
    digest::Digest,
    players::Name,
    shares::ClientId,
};

#[derive(Clone, Copy, Default)]
pub struct Failures {
    pub count: i64,
    pub since_last: Duration,
}

/// Counts one more failure, unless it has come too soon. Its conflict is how long it must wait.
#[derive(Clone)]
pub struct Attempt {
    /// The name, both, and the client. They are locked in this order.
    subjects: [Digest; 3],
    now: Timestamp,
    wait: fn([Failures; 3]) -> Duration,
}

impl Attempt {
    pub fn new(
        name: &Name,
        client: ClientId,
        now: Timestamp,
        wait: fn([Failures; 3]) -> Duration,
    ) -> Self {
        let (name, client) = (name.key().as_bytes(), &client.0.to_be_bytes()[..]);
        let subjects = [[name, b""], [name, client], [b"", client]].map(Digest::of);
        Self { subjects, now, wait }
    }

    /// Takes the failure back. A right password clears its client's earlier ones for the name too.
    pub async fn withdraw(&self, db: &Database, was_right: bool) -> db::Result<()> {
        let [name, both, client] = &self.subjects;
        let update = |subject: &Digest, keep: bool| {
            db.execute(sql!(
                "UPDATE failed_sign_ins SET failures = (failures - 1) * $2 WHERE subject = $1 AND failures > 0",
                subject.short(),
                i64::from(keep),
            ))
        };
        tokio::try_join!(update(name, true), update(both, !was_right), update(client, true))
            .map(drop)
    }
}

impl Write for Attempt {
    type Output = ();
    type Conflict = Duration;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<Duration>> {
        let mut before = [Failures::default(); 3];
        for (failures, subject) in before.iter_mut().zip(&self.subjects) {
            let count = sql!(
                "INSERT INTO failed_sign_ins (subject, failures, last_at) VALUES ($1, 1, $2)
                 ON CONFLICT (subject) DO UPDATE SET failures = failed_sign_ins.failures + 1
                 RETURNING failures, last_at",
                subject.short(),
                self.now.millis(),
            );
            for row in db.fetch(count).await? {
                let since_last = self.now.since(Timestamp::from_millis(row.get("last_at")?));
                *failures = Failures { count: row.get::<i64>("failures")? - 1, since_last };
            }
        }
        let wait = (self.wait)(before);
        if !wait.is_zero() {
            return Err(Rollback::Conflict(wait));
        }
        let [name, both, client] = self.subjects.each_ref().map(Digest::short);
        let stamp = sql!(
            "UPDATE failed_sign_ins SET last_at = $4 WHERE subject IN ($1, $2, $3)",
            name,
            both,
            client,
            self.now.millis()
        );
        db.execute(stamp).await?;
        Ok(())
    }
}

/// Deletes some of the counts that are older than `age`, and says how many.
pub async fn forget(db: &Database, now: Timestamp, age: Duration) -> db::Result<u64> {
    let before = now.millis().saturating_sub(age.as_millis().try_into().unwrap_or(i64::MAX));
    let delete = sql!(
        "DELETE FROM failed_sign_ins WHERE last_at < $1
         AND subject IN (SELECT subject FROM failed_sign_ins WHERE last_at < $1 LIMIT 200)",
        before
    );
    db.execute(delete).await
}
