//! Pages of games, which are the largest answers that the service gives.

use std::{io, sync::Arc, time::Duration};

use bytes::Bytes;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};

use super::{
    Error, Games, Result, Snapshot, View,
    listing::GameFilter,
    store::{Loaded, Store},
    wire,
};
use crate::{
    db::{Page, Paging},
    players::PlayerId,
    shares::{
        ClientId, Lease, Quota,
        workers::{self, Options, WorkerPool},
    },
};

/// What the pages that have yet to be sent may hold between them.
pub const PAGE_BYTES: usize = 24 << 20;
/// About what it takes to replay and render a game.
const RENDER_TIME: Duration = Duration::from_micros(100);
/// No index says whose turn it is, so a page that asks is made from up to this many games.
const SEARCHED_FOR_TURNS: u8 = 250;
/// How many games of a whole list are in memory at once.
const STREAMED_PAGE: u8 = 50;
/// A whole list waits for its client's share, as it is too late to refuse it.
const BUSY_PAUSE: Duration = Duration::from_millis(200);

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

/// Games, with their numbers.
type Found = Page<(i64, Loaded), i64>;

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
        let Reader { client, viewer, view } = reader;
        let found = self.find_page(&filter, viewer, paging).await?;
        let unrendered = found.items.iter().filter(|(_, game)| !game.is_rendered(view)).count();
        let render = move |game: &Snapshot| {
            filter.admits(game, viewer).then(|| wire::json(game, view, viewer))
        };
        self.render_page(client, found, paging.limit, unrendered, render).await
    }

    /// All such games that `render` makes something of, in as little memory as a page takes.
    pub fn whole_list<R>(
        &self,
        client: ClientId,
        viewer: Option<PlayerId>,
        filter: GameFilter,
        render: R,
    ) -> impl Stream<Item = Result<Bytes>> + use<R>
    where
        R: Fn(&Snapshot) -> Option<Bytes> + Copy + Send + 'static,
    {
        let games = self.clone();
        let page = async move |paging: Paging<i64>| loop {
            let found = games.find_page(&filter, viewer, &paging).await?;
            let unrendered = found.items.len();
            let filter = filter.clone();
            let render =
                move |game: &Snapshot| filter.admits(game, viewer).then(|| render(game))?;
            match games.render_page(client, found, paging.limit, unrendered, render).await {
                Err(Error::TooManyPages | Error::Workers(workers::Error::QueueFull)) => {
                    tokio::time::sleep(BUSY_PAUSE).await;
                }
                page => return page,
            }
        };
        let first = Some(Paging::first(STREAMED_PAGE));
        // A page's lease is held until the next is asked for.
        let pages = stream::try_unfold((page, first, None), async |(page, paging, sent)| {
            drop::<Option<Lease>>(sent);
            let Some(paging) = paging else { return Result::Ok(None) };
            let RenderedPage { page: Page { items, next }, lease } = page(paging.clone()).await?;
            let following = next.map(|last| paging.following(last));
            Ok(Some((stream::iter(items).map(Ok), (page, following, Some(lease)))))
        });
        pages.try_flatten()
    }

    async fn find_page(
        &self,
        filter: &GameFilter,
        viewer: Option<PlayerId>,
        paging: &Paging<i64>,
    ) -> Result<Found> {
        let searched = if filter.to_act.is_some() { SEARCHED_FOR_TURNS } else { paging.limit };
        let search = Paging { limit: searched, after: paging.after };
        Ok(self.store.list(filter, viewer, &search).await?)
    }

    /// `unrendered` is how many of the games it takes work to render.
    async fn render_page(
        &self,
        client: ClientId,
        found: Found,
        limit: u8,
        unrendered: usize,
        render_game: impl Fn(&Snapshot) -> Option<Bytes> + Send + 'static,
    ) -> Result<RenderedPage> {
        let mut lease = self.lists.unsent.lease(client);
        if !lease.grow(found.items.iter().map(|(_, game)| game.own_bytes()).sum()) {
            return Err(Error::TooManyPages);
        }
        let store = self.store.clone();
        let task = move |(): &mut ()| {
            let page = render(&store, found, limit.into(), &mut lease, render_game)?;
            Ok(RenderedPage { page, lease })
        };
        if unrendered == 0 {
            return task(&mut ());
        }
        let cost = RENDER_TIME * u32::try_from(unrendered).unwrap_or(u32::MAX);
        self.lists.workers.run(client, cost, task).await?
    }
}

fn render(
    store: &Store,
    found: Found,
    limit: usize,
    lease: &mut Lease,
    render_game: impl Fn(&Snapshot) -> Option<Bytes>,
) -> Result<Page<Bytes, i64>> {
    let mut items = Vec::new();
    let mut last = None;
    for (seq, game) in found.items {
        let game = match store.decode(game) {
            Ok(game) => game,
            Err(error) => {
                tracing::error!(%error, seq, "a game is left out of a list");
                continue;
            }
        };
        let Some(rendered) = render_game(&game) else { continue };
        if items.len() == limit {
            return Ok(Page { items, next: last });
        }
        if !lease.grow(rendered.len()) {
            return Err(Error::TooManyPages);
        }
        items.push(rendered);
        last = Some(seq);
    }
    Ok(Page { items, next: found.next })
}
