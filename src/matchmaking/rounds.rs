//! Pairs the waiting seeks. Every replica does; claiming both seeks with the game makes it happen once.

use std::collections::HashMap;

use futures_util::{TryStreamExt, stream};

use super::{
    Matchmaker, Result,
    pairing::{Blocks, Seeker, pair},
    store::{self, Claim, Waiting},
};
use crate::{
    db,
    games::{self, Arrangement},
    jobs::Backlog,
};

/// How many games are being stored at once.
const CONCURRENCY: usize = 8;

impl Matchmaker {
    pub(super) async fn run_round(&self) -> Result<Backlog> {
        let now = self.clock.now();
        let waiting = store::waiting(&self.db, now).await?;
        if waiting.len() < 2 {
            return Ok(Backlog::Empty);
        }
        let blocks = store::blocks_among_seekers(&self.db, now).await?;
        let pairs = tokio::task::spawn_blocking(move || pair_each_pool(waiting, &blocks)).await;
        let mut pairs = pairs.map_err(|_| games::Error::Internal("pairing failed"))?;
        // Replicas that have come to the same pairs then share the work, and seldom meet.
        rand::seq::SliceRandom::shuffle(&mut pairs[..], &mut rand::rng());
        stream::iter(pairs.into_iter().map(Ok))
            .try_for_each_concurrent(CONCURRENCY, |pair| self.start(pair))
            .await?;
        Ok(Backlog::Empty)
    }

    async fn start(&self, pair: [Waiting; 2]) -> Result<()> {
        let settings: Arrangement =
            serde_json::from_str(&pair[0].settings).map_err(db::Error::unreadable)?;
        let mut players = pair.each_ref().map(|seek| seek.player.identity.clone());
        if rand::random() {
            players.reverse();
        }
        let game = self.games.arrange(&settings, players).await?;
        let claim = Claim::new(pair, game.id, self.clock.now());
        // After a conflict, whichever seek is still waiting is in the next round.
        let _conflict = self.games.add_arranged(vec![game], claim).await?;
        Ok(())
    }
}

/// A pool is the people, or the bots, who seek one kind of game.
fn pair_each_pool(waiting: Vec<Waiting>, blocks: &Blocks) -> Vec<[Waiting; 2]> {
    let mut pools = HashMap::<_, Vec<_>>::new();
    for seek in waiting {
        pools.entry((seek.settings.clone(), seek.player.bot)).or_default().push(seek);
    }
    let mut pairs = Vec::new();
    for pool in pools.values() {
        let seeker = |seek: &Waiting| Seeker {
            player: seek.player.id(),
            rating: seek.rating,
            range: seek.range.clone(),
            waited: seek.waited,
        };
        let seekers: Vec<_> = pool.iter().map(seeker).collect();
        pairs.extend(
            pair(&seekers, blocks)
                .into_iter()
                .map(|indexes| indexes.map(|index| pool[index].clone())),
        );
    }
    pairs
}
