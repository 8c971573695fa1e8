//! Which features there are. A new one is added to each of the lists in this file.

use std::{
    io,
    num::{NonZeroU16, NonZeroUsize},
    thread,
    time::Duration,
};

use actix_web::web::{self, Data};
use futures_util::future::OptionFuture;
use tokio_util::sync::CancellationToken;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{docs, health, rules};
use crate::{
    accounts::{self, Accounts},
    analysis::{self, Analyser},
    clock::Clock,
    config::{Registration, Settings},
    db::Database,
    events::Streams,
    files::{self, Files},
    games::{self, Ai, Games},
    jobs::Queue,
    matchmaking::{self, Matchmaker},
    players::Players,
    puzzles::{self, Puzzles},
    stats::{self, Stats},
    tournaments::{self, Tournaments},
    webhooks::Webhooks,
};

const MAX_DEFAULT_AI_THREADS: u16 = 8;

#[derive(Clone)]
pub struct Features {
    pub players: Players,
    pub stats: Stats,
    pub games: Games,
    pub files: Files,
    pub analyser: Analyser,
    pub puzzles: Puzzles,
    pub accounts: Accounts,
    pub matchmaker: Matchmaker,
    pub tournaments: Tournaments,
    pub webhooks: Option<Webhooks>,
    pub streams: Streams,
    pub ai_threads: u16,
}

impl Features {
    pub fn new(
        db: &Database,
        settings: &Settings,
        stopping: &CancellationToken,
    ) -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let cores = u16::try_from(cores).unwrap_or(u16::MAX);
        let ai_threads =
            settings.ai_threads.map_or(cores.min(MAX_DEFAULT_AI_THREADS), NonZeroU16::get);
        let clock = Clock::system();
        let streams = Streams::new(settings.max_streams, stopping.clone());

        let players = Players::new(db.clone(), !settings.no_guests);
        let stats = Stats::new(db.clone(), players.clone());
        let ai = Ai::start(ai_threads, settings.search_threads, clock.clone())?;
        let receiver = settings.webhook_url.clone().zip(settings.webhook_secret.clone());
        let outbox = Queue::new("milestone", db.clone(), clock.clone());
        let games = Games::start(games::Parts {
            db: db.clone(),
            players: players.clone(),
            stats: stats.clone(),
            ai,
            streams: streams.clone(),
            clock: clock.clone(),
            outbox: receiver.is_some().then(|| outbox.clone()),
            rated_idle: Duration::from_secs(settings.rated_idle.get().into()),
        })?;
        let files = Files::start(games.clone(), players.clone(), clock.clone(), ai_threads)?;
        let analyser =
            Analyser::start(games.clone(), ai_threads, settings.search_threads, stopping.clone())?;
        let puzzles = Puzzles::start(db.clone(), stats.clone(), ai_threads, clock.clone())?;
        let webhooks = receiver
            .map(|(url, secret)| Webhooks::start(url, secret, outbox, games.clone(), clock.clone()))
            .transpose()?;
        let matchmaker = Matchmaker::new(db.clone(), games.clone(), stats.clone(), clock.clone());
        let tournaments = Tournaments::start(tournaments::Parts {
            db: db.clone(),
            players: players.clone(),
            stats: stats.clone(),
            games: games.clone(),
            streams: streams.clone(),
            clock: clock.clone(),
        })?;
        let accounts = Accounts::start(
            accounts::Parts {
                db: db.clone(),
                players: players.clone(),
                stats: stats.clone(),
                games: games.clone(),
                tournaments: tournaments.clone(),
                clock,
            },
            accounts::Policy {
                admin_token: settings.admin_token.clone(),
                open_registration: settings.registration == Registration::Open,
            },
            ai_threads,
        )?;
        Ok(Self {
            players,
            stats,
            games,
            files,
            analyser,
            puzzles,
            accounts,
            matchmaker,
            tournaments,
            webhooks,
            streams,
            ai_threads,
        })
    }

    /// Lets each handler ask for its feature's handle.
    pub fn share(&self, config: &mut web::ServiceConfig) {
        config
            .app_data(Data::new(self.players.clone()))
            .app_data(Data::new(self.stats.clone()))
            .app_data(Data::new(self.games.clone()))
            .app_data(Data::new(self.files.clone()))
            .app_data(Data::new(self.analyser.clone()))
            .app_data(Data::new(self.puzzles.clone()))
            .app_data(Data::new(self.accounts.clone()))
            .app_data(Data::new(self.matchmaker.clone()))
            .app_data(Data::new(self.tournaments.clone()))
            .app_data(Data::new(self.clone()));
    }

    /// What happens without a request. It never ends.
    pub async fn run_background(&self) {
        tokio::join!(
            self.players.run_background(),
            self.games.run_background(),
            self.matchmaker.run_background(),
            self.tournaments.run_background(),
            self.accounts.run_background(),
            OptionFuture::from(self.webhooks.as_ref().map(Webhooks::run_background)),
        );
    }
}

/// The routes of the OpenAPI document. A request is matched against them in this order.
pub fn routes(config: &mut ServiceConfig<'_>) {
    config
        .service(health::health)
        .configure(games::routes::configure)
        .configure(files::routes::configure)
        .configure(analysis::routes::configure)
        .configure(puzzles::routes::configure)
        .configure(stats::routes::configure)
        .configure(matchmaking::routes::configure)
        .configure(tournaments::routes::configure)
        .configure(accounts::routes::configure)
        .service(rules::get_rules)
        .service(health::ready)
        .service(health::metrics)
        .service(docs::openapi);
}
