//! The data files on a real disk: where they are, what is kept, and what is refused.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use assert_cmd::assert::Assert;

use crate::minijuegos::bot::balances;
use crate::minijuegos::folder::Folder;
use crate::support::{PATIENCE, binary, command};

const BUY: &str = "jugador Ana\n4 llavero\nsi fin\n5\n";

fn assert_refused(run: Assert, cause: &str) {
    let output = run.code(1).get_output().clone();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(complaint.contains(cause), "{complaint}");
    let told = balances(&String::from_utf8(output.stdout).unwrap());
    assert!(told.len() <= 1, "a change was announced: {told:?}");
}

#[test]
fn a_missing_folder_is_made_by_the_first_change_and_not_before() {
    let folder = Folder::with(&[]);
    let run = |flags: &[&str], script| {
        let mut game = command("minijuegos");
        game.args(flags).arg("--data").arg(folder.file("a/b"));
        game.write_stdin(script).assert().success();
    };
    run(&["--no-save"], "jugador Ana\n5");
    run(&[], "administrador 3");
    assert!(folder.names().is_empty());
    run(&[], "jugador Ana\n5");
    assert_eq!(folder.read("a/b/usuarios.txt"), "ANA;0\n");
}

#[test]
#[cfg(target_os = "linux")]
fn the_default_folder_follows_the_platform() {
    let home = Folder::with(&[]);
    for (data_home, folder) in [("".into(), ".local/share"), (home.file("xdg"), "xdg")] {
        let mut game = command("minijuegos");
        game.env("HOME", home.path())
            .env("XDG_DATA_HOME", data_home);
        game.write_stdin("jugador Ana\n5").assert().success();
        let file = format!("{folder}/minijuegos/usuarios.txt");
        assert_eq!(home.read(&file), "ANA;0\n");
    }
}

#[test]
fn only_a_file_that_changes_is_written() {
    let folder = Folder::with(&[("usuarios.txt", "ana;350")]);
    let no_change = "administrador 1 añadir llavero\n350 fin\n2 añadir oso\nfin\n3";
    folder.run(no_change).success();
    folder.run(&BUY.replace("si", "no")).success();
    assert_eq!(folder.names(), ["usuarios.txt"]);
    assert_eq!(folder.read("usuarios.txt"), "ana;350");
}

#[test]
fn a_file_and_its_backup_keep_its_permissions() {
    for mode in [0o600, 0o666] {
        let folder = Folder::with(&[("usuarios.txt", "ana;350")]);
        fs::set_permissions(folder.file("usuarios.txt"), Permissions::from_mode(mode)).unwrap();
        folder.run(BUY).success();
        assert_eq!(folder.names(), ["usuarios.txt", "usuarios.txt.bak"]);
        for name in folder.names() {
            let permissions = folder.file(&name).metadata().unwrap().permissions();
            assert_eq!(permissions.mode() & 0o777, mode);
        }
    }
}

#[test]
fn a_read_only_file_is_changed_only_by_a_user_who_could_write_to_it() {
    let folder = Folder::with(&[("usuarios.txt", "ANA;350\n")]);
    let file = folder.file("usuarios.txt");
    fs::set_permissions(&file, Permissions::from_mode(0o444)).unwrap();
    if File::options().write(true).open(&file).is_ok() {
        folder.run(BUY).success();
        assert_eq!(folder.read("usuarios.txt"), "ANA;0\n");
    } else {
        assert_refused(folder.run(BUY), "usuarios.txt: it is read-only");
        assert_eq!(folder.read("usuarios.txt"), "ANA;350\n");
    }
    assert!(file.metadata().unwrap().permissions().readonly());
}

#[test]
fn a_link_stays_a_link_even_to_a_file_that_is_not_there_yet() {
    let folder = Folder::with(&[]);
    fs::create_dir(folder.file("aula")).unwrap();
    symlink("aula/todos.txt", folder.file("usuarios.txt")).unwrap();
    folder.run("jugador Ana\n5").success();
    folder.run("jugador Eva\n5").success();
    assert!(folder.file("usuarios.txt").is_symlink());
    assert_eq!(folder.read("aula/todos.txt"), "ANA;0\nEVA;0\n");
}

#[test]
fn what_is_no_file_or_is_over_64_mib_is_refused() {
    let folder = Folder::with(&[]);
    let huge = File::create(folder.file("animales.txt")).unwrap();
    huge.set_len(64 * 1024 * 1024 + 1).unwrap();
    assert_refused(folder.run(BUY), "animales.txt: it is larger than the limit");
    fs::create_dir(folder.file("tienda.txt")).unwrap();
    assert_refused(folder.run(BUY), "tienda.txt: it is not a regular file");
}

#[test]
fn a_disk_that_fills_up_leaves_the_old_file_and_announces_nothing() {
    let others: String = (0..500).map(|n| format!("JUGADOR {n};7\n")).collect();
    let players = format!("ANA;350\n{others}");
    let folder = Folder::with(&[("usuarios.txt", &players)]);
    // A limit on file size fails a write half-way, as a full disk does.
    let mut game = assert_cmd::Command::new("sh");
    game.args([
        "-c",
        "trap '' XFSZ; ulimit -f 2; exec \"$0\" --echo --data .",
    ]);
    game.arg(binary("minijuegos")).current_dir(folder.path());
    let run = game.timeout(PATIENCE).write_stdin(BUY).assert();
    assert_refused(run, "cannot save ./usuarios.txt");
    assert_eq!(folder.names(), ["usuarios.txt"]);
    assert_eq!(folder.read("usuarios.txt"), players);
}
