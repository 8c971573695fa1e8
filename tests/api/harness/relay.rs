//! A TCP relay whose links can go silent, as they do when a cable is pulled.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use reqwest::Url;

use super::Database;

/// Stands between a service and its PostgreSQL server. It runs on threads of its own, as starting
/// a service blocks the test's.
pub struct Relay {
    /// The same database, reached through the relay.
    pub database: Database,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    links: Mutex<Vec<Arc<Link>>>,
    silent_at_commit: AtomicBool,
}

/// A silent link passes nothing on, not even that one end has closed it.
struct Link {
    client: TcpStream,
    server: TcpStream,
    silent: AtomicBool,
}

impl Relay {
    pub fn to(database: &Database) -> Self {
        let mut url = Url::parse(&database.url).unwrap();
        let server = url.socket_addrs(|| Some(5432)).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        url.set_query(Some("sslmode=disable"));

        let state = Arc::<State>::default();
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            for client in listener.incoming() {
                shared.join(client.unwrap(), TcpStream::connect(server.as_slice()).unwrap());
            }
        });
        let mut database = database.clone();
        database.url = url.into();
        Self { database, state }
    }

    /// Silences every link that is open. Later ones work.
    pub fn silence(&self) {
        for link in self.state.links.lock().unwrap().iter() {
            link.silent.store(true, Ordering::SeqCst);
        }
    }

    /// From now on, a link goes silent instead of passing on a `COMMIT`.
    pub fn silence_at_commit(&self) {
        self.state.silent_at_commit.store(true, Ordering::SeqCst);
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.state.links.lock().unwrap().drain(..).for_each(|link| link.close());
    }
}

impl State {
    fn join(self: &Arc<Self>, client: TcpStream, server: TcpStream) {
        client.set_nodelay(true).unwrap();
        server.set_nodelay(true).unwrap();
        let link = Arc::new(Link { client, server, silent: AtomicBool::new(false) });
        self.links.lock().unwrap().push(Arc::clone(&link));

        let (state, up) = (Arc::clone(self), Arc::clone(&link));
        thread::spawn(move || {
            up.pass_on(&up.client, &up.server, |bytes| {
                let is_commit = bytes.windows(7).any(|word| word == b"COMMIT\0");
                is_commit && state.silent_at_commit.load(Ordering::SeqCst)
            });
        });
        thread::spawn(move || link.pass_on(&link.server, &link.client, |_| false));
    }
}

impl Link {
    fn pass_on(&self, mut from: &TcpStream, mut to: &TcpStream, silences: impl Fn(&[u8]) -> bool) {
        let mut buffer = [0; 8192];
        loop {
            let length = from.read(&mut buffer).unwrap_or(0);
            let bytes = &buffer[..length];
            if silences(bytes) {
                self.silent.store(true, Ordering::SeqCst);
            }
            if self.silent.load(Ordering::SeqCst) {
                return;
            }
            if bytes.is_empty() || to.write_all(bytes).is_err() {
                return self.close();
            }
        }
    }

    fn close(&self) {
        // Either end may have closed already.
        let _ = self.client.shutdown(Shutdown::Both);
        let _ = self.server.shutdown(Shutdown::Both);
    }
}
