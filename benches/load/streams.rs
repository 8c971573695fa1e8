use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;

use crate::{
    client::Connection,
    drive::{Timings, make},
    games::Scripts,
    service::Service,
};

const STREAMS: usize = 10_000;
/// The two players of a game.
const WATCHERS: usize = 2;
const MOVES: usize = 30;
/// What a game has reached after them.
const VERSION: u64 = MOVES as u64 + 1;

pub async fn run(service: &Service, time: Duration) -> Result<()> {
    let (address, scripts) = (service.address, Scripts::new());
    let games = make(address, STREAMS / WATCHERS, async |connection, _| {
        scripts.play(connection, MOVES).await
    })
    .await?;
    let before = service.memory("VmRSS")?;
    let mut watched = make(address, games.len(), async |_, index| {
        let mut streams = Vec::new();
        for _ in 0..WATCHERS {
            let mut stream = Connection::open(address).await?;
            stream.follow(&games[index]).await?;
            stream.await_event(VERSION).await?;
            streams.push(stream);
        }
        Ok((&games[index], streams))
    })
    .await?;

    let (mut mover, started) = (Connection::open(address).await?, Instant::now());
    let (mut to_answer, mut to_event) = (Vec::new(), Vec::new());
    for (game, streams) in watched.iter_mut().take_while(|_| started.elapsed() < time) {
        let sent = Instant::now();
        let answer = async {
            // The corner is nearly always free. Where it is not, resigning is as good a change.
            if mover.call("POST", &format!("{game}/moves"), r#"{"point":"a1"}"#).await?.0 != 200 {
                mover.post(&format!("{game}/resign"), "").await?;
            }
            anyhow::Ok(sent.elapsed())
        };
        let events =
            try_join_all(streams.iter_mut().map(async |stream| {
                stream.await_event(VERSION + 1).await.map(|()| sent.elapsed())
            }));
        let (answer, events) = tokio::try_join!(answer, events)?;
        to_answer.push(answer);
        to_event.extend(events);
    }

    let each = (service.memory("VmRSS")? - before) / STREAMS as f64;
    println!("{STREAMS} streams: {:.1} KB each", each / 1e3);
    let [answer, event] = [to_answer, to_event].map(|times| Timings::new(times, time));
    for percent in [50, 99] {
        let (answer, event) = (answer.percentile(percent), event.percentile(percent));
        println!(
            "p{percent} from sending a move: {event:.2} ms to its event, {:.2} times that to its answer",
            event / answer
        );
    }
    Ok(())
}
