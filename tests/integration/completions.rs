//! `cotejo completions`, as a shell uses it.
use assert_cmd::Command;

#[test]
fn bash_completes_commands_and_values() {
    const SCRIPT: &str = r#"
        eval "$("$0" completions bash)"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _cotejo cotejo "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        echo "${COMPREPLY[*]}""#;
    for (typed, offered) in [
        ("cotejo pa", "pack\n"),
        ("cotejo pack --for g", "gradescope github\n"),
    ] {
        let mut bash = Command::new("bash");
        bash.args(["-c", SCRIPT])
            .arg(crate::support::binary("cotejo"));
        bash.args(typed.split(' ')).assert().stdout(offered);
    }
}
