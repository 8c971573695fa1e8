//! Pages of games, which are the largest answers that the service gives.

use std::{io, sync::Arc, time::Duration};

use bytes::Bytes;

use super::{Error, Games, Result, Snapshot, listing::GameFilter, store::Loaded};
use crate::{
    db::{Page, Paging},
    players::Name,
    shares::{
        ClientId, Lease, Quota,
        workers::{Options, WorkerPool},
    },
};

/// What the pages that have yet to be sent may hold between them.
pub const PAGE_BYTES: usize = 24 << 20;
/// About what it takes to replay and render a game.
const RENDER_TIME: Duration = Duration::from_micros(100);

#[derive(Clone)]
pub struct Lists {
    unsent: Quota,
    workers: Arc<WorkerPool<()>>,
}

/// A page of rendered games, and its share of the memory for those.
pub struct RenderedPage {
    pub page: Page<Bytes, i64>,
    pub lease: Lease,
}

impl Lists {
    pub fn start(threads: u16) -> io::Result<Self> {
        let workers = WorkerPool::start(&Options::new("lists", threads, 1))?;
        Ok(Self { unsent: Quota::new(PAGE_BYTES, 1), workers })
    }
}

impl Games {
    /// The games that match `filter` and that `viewer` may see listed, newest first.
    pub(super) async fn list(
        &self,
        client: ClientId,
        viewer: Option<Name>,
        filter: &GameFilter,
        paging: &Paging<i64>,
        render: fn(&Snapshot, Option<&Name>) -> Bytes,
    ) -> Result<RenderedPage> {
        if filter.player.is_none() && (filter.opponent.is_some() || filter.result.is_some()) {
            return Err(Error::invalid("opponent and outcome are a player's; give player too"));
        }
        let Page { items: games, next } =
            self.store.list(&filter.scans(viewer.as_ref()), filter, paging).await?;
        let mut lease = self.lists.unsent.lease(client);
        if !lease.grow(games.iter().map(Loaded::own_bytes).sum()) {
            return Err(Error::TooManyPages);
        }
        let unrendered =
            games.iter().filter(|game| !game.is_rendered()).map(|_| RENDER_TIME).sum::<Duration>();
        let store = self.store.clone();
        let render_all = move |(): &mut ()| {
            let mut items = Vec::with_capacity(games.len());
            for game in games {
                let json = match store.decode(game) {
                    Ok(game) => render(&game, viewer.as_ref()),
                    Err(error) => {
                        tracing::error!(%error, "a game is left out of a list");
                        continue;
                    }
                };
                if !lease.grow(json.len()) {
                    return Err(Error::TooManyPages);
                }
                items.push(json);
            }
            Ok(RenderedPage { page: Page { items, next }, lease })
        };
        if unrendered.is_zero() {
            render_all(&mut ())
        } else {
            self.lists.workers.run(client, unrendered, render_all).await?
        }
    }
}
