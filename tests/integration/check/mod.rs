//! `cotejo check`, `record` and `new`, on the real binary: a file for each topic.

mod archives;
mod blame;
mod building;
mod chance;
mod checkers;
mod choosing;
mod confinement;
mod custom_language;
mod endings;
mod exercises;
mod feedback;
mod files;
mod hidden;
mod limits;
mod machine;
mod memory;
mod mistakes;
mod native;
mod portable;
mod record;
mod reference;
mod reported_faults;
mod runtime;
mod runtimes;
mod saved;
mod scoring;
mod steadiness;
mod submissions;
mod teachers_files;
mod users;

/// A C program with the usual headers and this `main`.
fn c_main(body: &str) -> String {
    let headers = "errno fcntl signal stdio stdlib string unistd sys/stat sys/wait sys/socket sys/un arpa/inet";
    let includes = String::from_iter(
        headers
            .split(' ')
            .map(|name| format!("#include <{name}.h>\n")),
    );
    format!("{includes}int main(void) {{\n{body}\nreturn 0;\n}}\n")
}
