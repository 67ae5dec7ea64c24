//! `--serve`: the class's page on a loopback port, where the teacher marks.
//!
//! One thread answers the requests in turn, so two changes never meet. The [`guard`] admits a request, and the [`live`]
//! class answers it. All paths are under the secret:
//!
//! | Request | Answer |
//! |---|---|
//! | `GET` | the page, without the students' work |
//! | `GET main/VERSION` | its main part, or nothing if that is still at `VERSION` |
//! | `GET student/N` | one student's work |
//! | `POST change` | nothing if the [`Change`] was saved, and else why it was not |

mod guard;
mod live;

use std::io::{Cursor, Read};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use guard::Guard;
use live::{Live, Refusal};
use tiny_http::{Header, Method, Request, Response, Server};

use super::change::Change;
use super::session::Session;
use super::view::View;
use crate::grader::model::{Error, Result};
use crate::grader::sandbox::Stop;

/// How long the server may take to notice Ctrl-C.
const TICK: Duration = Duration::from_millis(100);
/// After this long with no change, `index.html` is written.
const PAUSE: Duration = Duration::from_secs(10);
/// Bytes in the body of a request.
const LARGEST_CHANGE: u64 = 1 << 20;

const HTML: &str = "text/html; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";

type Answer = Response<Cursor<Vec<u8>>>;

/// Serves the class until a signal comes, and returns it as it then is. `announce` is given the page's address.
pub fn serve<'a>(
    session: Session<'a>,
    view: View<'a>,
    stop: &Stop,
    announce: impl FnOnce(&str) -> Result<()>,
) -> Result<View<'a>> {
    let failed = |cause| Error::Machine(anyhow!("cannot listen on 127.0.0.1: {cause}"));
    let server = Server::http("127.0.0.1:0").map_err(failed)?;
    let guard = Guard::new(server.server_addr().to_ip().map_or(0, |own| own.port()))?;
    announce(&guard.address())?;
    let (mut live, mut last_change) = (Live::new(session, view), Instant::now());
    while stop.check().is_ok() {
        let Some(mut request) = server.recv_timeout(TICK)? else {
            if last_change.elapsed() > PAUSE {
                live.catch_up();
                last_change = Instant::now();
            }
            continue;
        };
        let version = live.version;
        let answer = match guard.admit(&request) {
            Some(path) => route(&mut live, &mut request, &path),
            None => answer(
                403,
                TEXT,
                "Open the address that cotejo class printed.\n".into(),
            ),
        };
        if live.version != version {
            last_change = Instant::now();
        }
        // A client that stops reading, or never sends the body that it announced, must not hold up the others.
        let _ = thread::Builder::new().spawn(move || request.respond(answer));
    }
    live.finish()
}

fn route(live: &mut Live, request: &mut Request, path: &str) -> Answer {
    let (name, number) = path.split_once('/').unwrap_or((path, ""));
    if (request.method(), name) == (&Method::Post, "change") {
        return change(live, request);
    }
    // The page shows what went wrong, over the class as it last was.
    let _ = live.follow_files();
    let html = |text| answer(200, HTML, text);
    match (request.method(), name, number.parse::<usize>()) {
        (Method::Get, "", _) => html(live.page().document()),
        (Method::Get, "main", Ok(version)) if version == live.version => {
            answer(204, TEXT, String::new())
        }
        (Method::Get, "main", _) => html(live.page().main().into_string()),
        (Method::Get, "student", Ok(student)) if student < live.view.book.totals.len() => {
            html(live.page().review(student).into_string())
        }
        _ => answer(404, TEXT, "There is no such page.\n".into()),
    }
}

fn change(live: &mut Live, request: &mut Request) -> Answer {
    let body = request.as_reader().take(LARGEST_CHANGE);
    let change: Change = match serde_json::from_reader(body) {
        Ok(change) => change,
        Err(cause) => return answer(400, TEXT, format!("the request cannot be read: {cause}")),
    };
    match live.apply(&change) {
        Ok(()) => answer(204, TEXT, String::new()),
        Err(Refusal::Conflict) => answer(409, TEXT, String::new()),
        Err(Refusal::Failed(error)) => answer(422, TEXT, error.to_string()),
    }
}

fn answer(status: u16, kind: &str, body: String) -> Answer {
    let headers = [
        ("Content-Type", kind),
        ("Cache-Control", "no-store"),
        ("Content-Security-Policy", "frame-ancestors 'none'"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        ("Referrer-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
    ];
    let mut answer = Response::from_data(body).with_status_code(status);
    for (name, value) in headers {
        answer.add_header(Header::from_bytes(name, value).expect("the header is ASCII"));
    }
    answer
}
