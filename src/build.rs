//! Tells Cargo of the folders that the grader embeds, so that a new case is never left out.

fn main() {
    println!("cargo::rerun-if-changed=fixtures/caliz/assignment");
    println!("cargo::rerun-if-changed=fixtures/treinta/assignment");
}
