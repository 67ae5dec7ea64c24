//! Starts `cotejo class --serve` in a workspace, and sends it requests as its page does.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::workspace::Workspace;
use crate::support::{PATIENCE, binary};

pub struct Server {
    child: Child,
    pub host: String,
    /// The path of the page, which is the secret between slashes.
    pub root: String,
}

impl Server {
    /// Serves `subs` from `out`. The `wrapper`, if any, is a command that becomes the one after it.
    pub fn start(class: &Workspace, wrapper: &[&str]) -> Self {
        let mut command = Command::new("env");
        command.args(wrapper).arg(binary("cotejo"));
        // With one job, every run makes the same system calls in its main thread, so a test can count them.
        command.args(["class", "ex", "subs", "--out=out", "--jobs=1", "--serve"]);
        command
            .current_dir(class.root())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let line =
            lines.find_map(|line| Some(line.unwrap().split_once("Mark at http://")?.1.to_owned()));
        let line = line.expect("it prints an address");
        let (address, _) = line.split_once(' ').unwrap();
        let (host, root) = address.split_at(address.find('/').unwrap());
        Self {
            child,
            host: host.into(),
            root: root.into(),
        }
    }

    /// Sends a request's line, these headers and a body. Returns the status, which is 0 if the server has died, and the body.
    pub fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request = format!(
            "{line} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        let _ = stream.read_to_string(&mut answer);
        let (head, body) = answer.split_once("\r\n\r\n").unwrap_or_default();
        let status = head.split(' ').nth(1).map_or(0, |own| own.parse().unwrap());
        (status, body.into())
    }

    pub fn get(&self, path: &str) -> String {
        let (line, headers) = (
            format!("GET {}{path}", self.root),
            format!("Host: {}\r\n", self.host),
        );
        let (status, body) = self.send(&line, &headers, "");
        assert_eq!(status, 200);
        body
    }

    /// What the first form of this `kind` at `path` sends, with these `fields`.
    pub fn form(&self, path: &str, kind: &str, mut fields: Value) -> String {
        let form = regex::Regex::new(&format!(
            "data-kind=\"{kind}\" data-key=\"(.*?)\" data-was=\"(.*?)\""
        ))
        .unwrap();
        let page = self.get(path);
        let found = form.captures(&page).expect("the page has such a form");
        fields["target"] = serde_json::from_str(&found[1].replace("&quot;", "\"")).unwrap();
        fields["was"] = json!(found[2]);
        fields.to_string()
    }

    pub fn post(&self, change: &str) -> (u16, String) {
        let headers = format!("Host: {0}\r\nOrigin: http://{0}\r\n", self.host);
        self.send(&format!("POST {}change", self.root), &headers, change)
    }

    /// Fills in a form and saves it, which must succeed.
    #[track_caller]
    pub fn save(&self, path: &str, kind: &str, fields: Value) {
        assert_eq!(
            self.post(&self.form(path, kind, fields)),
            (204, String::new())
        );
    }

    /// Presses Ctrl-C, and returns the exit code.
    pub fn stop(mut self) -> Option<i32> {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        self.child.wait().unwrap().code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
