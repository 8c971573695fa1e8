//! Pages of games, which are the largest answers that the service gives.

use std::{io, sync::Arc, time::Duration};

use bytes::Bytes;

use super::{
    Error, Games, Result, View,
    listing::GameFilter,
    store::{Loaded, Store},
    wire,
};
use crate::{
    db::{Page, Paging},
    players::PlayerId,
    shares::{
        ClientId, Lease, Quota,
        workers::{Options, WorkerPool},
    },
};

/// What the pages that have yet to be sent may hold between them.
pub const PAGE_BYTES: usize = 24 << 20;
/// About what it takes to replay and render a game.
const RENDER_TIME: Duration = Duration::from_micros(100);
/// No index says whose turn it is, so a page that asks is made from up to this many games.
const SEARCHED_FOR_TURNS: u8 = 250;

#[derive(Clone)]
pub struct Lists {
    unsent: Quota,
    workers: Arc<WorkerPool<()>>,
}

/// Who wants a list, and in what form.
#[derive(Clone, Copy)]
pub struct Reader {
    pub client: ClientId,
    pub viewer: Option<PlayerId>,
    pub view: View,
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
    /// The games that match `filter` and that the reader may see listed, newest first.
    pub async fn list(
        &self,
        reader: Reader,
        filter: GameFilter,
        paging: &Paging<i64>,
    ) -> Result<RenderedPage> {
        let searched = if filter.to_act.is_some() { SEARCHED_FOR_TURNS } else { paging.limit };
        let search = Paging { limit: searched, after: paging.after };
        let found = self.store.list(&filter, reader.viewer, &search).await?;
        let games = || found.items.iter().map(|(_, game)| game);
        let mut lease = self.lists.unsent.lease(reader.client);
        if !lease.grow(games().map(Loaded::own_bytes).sum()) {
            return Err(Error::TooManyPages);
        }
        let unrendered: Duration =
            games().filter(|game| !game.is_rendered(reader.view)).map(|_| RENDER_TIME).sum();
        let store = self.store.clone();
        let limit = paging.limit.into();
        let render = move |(): &mut ()| {
            let page = render(&store, found, reader, &filter, limit, &mut lease)?;
            Ok(RenderedPage { page, lease })
        };
        if unrendered.is_zero() {
            render(&mut ())
        } else {
            self.lists.workers.run(reader.client, unrendered, render).await?
        }
    }
}

fn render(
    store: &Store,
    found: Page<(i64, Loaded), i64>,
    reader: Reader,
    filter: &GameFilter,
    limit: usize,
    lease: &mut Lease,
) -> Result<Page<Bytes, i64>> {
    let mut items = Vec::new();
    let mut last = None;
    for (seq, game) in found.items {
        let game = match store.decode(game) {
            Ok(game) if filter.admits(&game, reader.viewer) => game,
            Ok(_) => continue,
            Err(error) => {
                tracing::error!(%error, seq, "a game is left out of a list");
                continue;
            }
        };
        if items.len() == limit {
            return Ok(Page { items, next: last });
        }
        let json = wire::json(&game, reader.view, reader.viewer);
        if !lease.grow(json.len()) {
            return Err(Error::TooManyPages);
        }
        items.push(json);
        last = Some(seq);
    }
    Ok(Page { items, next: found.next })
}
