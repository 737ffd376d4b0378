//! Each file of `tests/ir` has a comment, a function, and then what each step that it names makes of that.

use crate::emit::in_both_languages;
use crate::ir::Function;
use crate::ir::flow::Flow;
use crate::ir::parse::parse;
use crate::passes::{drop_exceptions, simplify, skip_empty_blocks};

fn run(step: &str, function: &mut Function) -> String {
    match step {
        "verify" => function
            .verify()
            .map_or_else(|why| format!("{}\n", why.split_once(":\n").unwrap().0), |()| "valid\n".into()),
        "is reducible" => format!("{}\n", Flow::of(function).is_reducible(function)),
        "simplify" => {
            simplify(function);
            function.verify().map(|()| function.to_string()).unwrap()
        }
        "make lean" => {
            drop_exceptions(function);
            skip_empty_blocks(function);
            function.verify().map(|()| function.to_string()).unwrap()
        }
        "rust" => in_both_languages(function)[0].clone(),
        "cuda" => in_both_languages(function)[1].clone(),
        _ => panic!("there is no step `{step}`"),
    }
}

#[test]
fn each_file_has_what_its_steps_give() {
    let files = udftwin_host::list_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/ir").as_ref()).unwrap();
    assert!(!files.is_empty());
    for file in files {
        let text = udftwin_host::read_text(&file).unwrap();
        let mut parts = text.split_once('\n').unwrap().1.split("--- ");
        let source = parts.next().unwrap();
        let mut function = parse(source);
        assert_eq!(function.to_string(), source, "{}", file.display());
        for (step, expected) in parts.map(|part| part.split_once('\n').unwrap()) {
            let actual = run(step, &mut function);
            assert!(actual == expected, "{}: `{step}` gives\n{actual}", file.display());
        }
    }
}
