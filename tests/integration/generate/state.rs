//! Programs with state, whose limits move with the answers.

use super::*;

/// No script is source, so neither its constants nor its mutants help.
const STOCK: &str = r#"stock=137
while printf 'Opción: '; read option; [ $option != 0 ]; do
  if [ $option = 3 ]; then echo "Quedan $stock"; continue; fi
  printf 'Unidades: '; read units
  if [ $option = 1 ]; then stock=$((stock + units))
  elif [ $units -gt $stock ]; then echo 'No hay tantas'
  else stock=$((stock - units)); fi
done"#;

#[test]
#[ignore = "slow"]
fn the_cases_reach_a_limit_that_the_state_sets_and_go_on_from_there() {
    let workspace = Workspace::new();
    let settings = "reference = 'r.sh'\n[generate]\ndraws = 600\nanswers = 40";
    workspace
        .script("ex/r.sh", STOCK)
        .write("ex/exercise.toml", settings)
        .write("ex/casos.ask", "Opción: {0|1|2|3}\nUnidades: {1..900}");
    generate(&workspace);
    let first = contents(&workspace, "ex/casos");
    said(&workspace, &["generate", "ex", "--jobs=1"], 0);
    assert_eq!(contents(&workspace, "ex/casos"), first);
    // Without the pattern nothing is shrunk.
    fs::remove_file(workspace.path("ex/casos.ask")).unwrap();
    let check = |program: &str| workspace.script("p", program).check(&["ex", "p"]);
    check(STOCK).is("passed");
    for (right, wrong) in [
        ("-gt $stock ]", "-ge $stock ]"),
        ("-gt $stock ]", "-gt $((stock + 1)) ]"),
        ("-gt $stock ]", "-gt $stock -a $stock != 0 ]"),
        ("stock + units", "stock ? stock + units : 0"),
    ] {
        println!("{wrong}");
        check(&STOCK.replace(right, wrong)).is("wrong-answer");
    }
}
