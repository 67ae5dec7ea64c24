//! A grade reaches its owner's row of the worksheet, or none.

use crate::class::classroom::{RIGHT, Ran, rows};
use crate::support::workspace::Workspace;

/// Fills a sheet of these `columns` and `people`, and checks which identifiers get a grade.
#[track_caller]
fn graded(folders: &[&str], columns: &str, people: &[&str], expected: &[&str]) -> Ran {
    let class = Workspace::with_sum();
    for folder in folders {
        class.write(format!("subs/{folder}_assignsubmission_file/sum"), RIGHT);
    }
    let lines = people.iter().map(|one| format!(",10,Participant {one}\n"));
    let lines = String::from_iter(lines);
    let sheet = format!("Grade,Maximum Grade,Identifier,{columns}\n{lines}");
    let ran = class
        .write("sheet.csv", sheet)
        .class(&["--worksheet=sheet.csv"]);
    let filled = rows(&class.read("out/worksheet.csv"), b',').split_off(1);
    let filled = filled.iter().filter(|row| !row[0].is_empty());
    let numbers = filled.map(|row| row[2].trim_start_matches("Participant "));
    assert_eq!(Vec::from_iter(numbers), expected, "{}", ran.stderr);
    ran
}

#[test]
fn a_group_is_known_by_all_that_moodle_keeps_of_its_name() {
    let people = ["1,Grupo 1.1", "2,Grupo 11", "3,Grupo 1-1", "4,Grupo 1 1"];
    graded(&["Grupo 1.1_7"], "Group", &people, &["1"]);
    let people = ["1,I&D_2: O'Neil", "2,Peña", "3,Pena"];
    let folders = ["Iamp;D 2 ONeil_7", "Pen\u{303}a_8"];
    graded(&folders, "Group", &people, &["1", "2"]);
}

#[test]
fn groups_whose_folders_are_named_alike_get_no_grade() {
    graded(
        &["Grupo 11_7"],
        "Group",
        &["1,Grupo 1/1", "2,Grupo 11"],
        &[],
    )
    .warns("Moodle names alike, and left as they were:\n  | (Participant 1)");
}

#[test]
fn a_groups_number_is_never_taken_for_a_participants() {
    let unmatched = "not in the worksheet:\n  | Grupo B\n";
    graded(&["Grupo B_12"], "Group", &["12,Grupo A"], &[]).warns(unmatched);
    graded(&["Grupo B_12"], "Full name", &["12,Eva B. Paz"], &[]).warns(unmatched);
    graded(
        &["Los Paz_12"],
        "Full name,Group",
        &["12,Eva Paz,Grupo A"],
        &[],
    );
}

#[test]
fn a_members_own_folder_is_matched_in_a_sheet_with_groups() {
    let folders = ["Grupo A-Eva Paz_1", "Grupo A-Participant_2", "Leo Gil_3"];
    let people = ["1,Eva Paz,Grupo A", "2,Ana Sol,Grupo A", "3,Leo Gil,Tarde"];
    graded(&folders, "Full name,Group", &people, &["1", "2", "3"]);
}

#[test]
fn the_default_group_is_matched_without_a_number() {
    let people = [
        "1,Grupo predeterminado",
        "2,Grupo A",
        "3,Grupo predeterminado",
    ];
    graded(&["Grupo predeterminado"], "Group", &people, &["1", "3"]);
}

#[test]
fn a_number_is_not_trusted_when_the_names_share_no_word() {
    let folders = ["Ana_11", "Eva de la Paz_12"];
    graded(
        &folders,
        "Full name",
        &["11,Marta Gil", "12,Leo de la Hoz"],
        &[],
    )
    .warns("| Marta Gil (Participant 11) is not Ana\n");
}

#[test]
fn a_name_may_be_written_otherwise_or_hidden() {
    let folders = ["MUNOZ Inaki_1", "ONeil_2", "Participante_3", "Eva Paz_4"];
    let people = [
        "1,Iñaki Muñoz Sanz",
        "2,Pat O'Neil",
        "3,Leo Gil",
        "4,Participant 4",
    ];
    graded(&folders, "Full name", &people, &["1", "2", "3", "4"]);
}

#[test]
fn the_teacher_is_told_how_to_make_moodle_take_a_regrade() {
    graded(&["Ana_1"], "Full name", &["1,Ana"], &["1"])
        .warns("tick \"Allow updating records that have been modified more recently");
}
