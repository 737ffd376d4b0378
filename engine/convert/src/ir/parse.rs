//! Reads what the printer writes, as far as the file tests need it. It panics on anything else.

use super::{Block, BlockId, Callee, Edge, End, Function, Inst, MethodId, Op, PrimitiveId, Ty, Var};

fn words(line: &str) -> Vec<&str> {
    line.split([' ', ',', ':', '(', ')', '=']).filter(|word| !word.is_empty()).collect()
}

fn number(word: &str) -> u32 {
    word[1..].parse().unwrap()
}

fn var(word: &str) -> Var {
    Var(number(word))
}

fn ty(word: &str) -> Ty {
    let all = [Ty::Int, Ty::Long, Ty::Float, Ty::Double, Ty::Reference];
    all.into_iter().find(|ty| format!("{ty:?}") == word).unwrap()
}

fn declare(function: &mut Function, name: &str, type_name: &str) -> Var {
    function.types.resize(function.types.len().max(var(name).index() + 1), Ty::Int);
    function.types[var(name).index()] = ty(type_name);
    var(name)
}

fn edges(words: &[&str]) -> Vec<Edge> {
    let edge = |words: &[&str]| Edge {
        to: BlockId(number(words[0])),
        args: words[1..].iter().copied().map(var).collect(),
    };
    words
        .chunk_by(|_, next| next.starts_with('v'))
        .filter(|words| words[0].starts_with('b'))
        .map(edge)
        .collect()
}

fn end(words: &[&str]) -> Option<End> {
    Some(match words {
        ["jump", rest @ ..] => End::Jump(edges(rest).remove(0)),
        ["branch", condition, rest @ ..] => End::Branch(var(condition), edges(rest).try_into().unwrap()),
        ["catch", rest @ ..] => End::Catch(edges(rest).try_into().unwrap()),
        ["switch", key, rest @ ..] => {
            let (keys, mut edges) = (rest.iter().filter_map(|word| word.parse().ok()), edges(rest));
            let otherwise = edges.pop()?;
            End::Switch(var(key), keys.zip(edges).collect(), otherwise)
        }
        ["return", value @ ..] => End::Return(value.first().copied().map(var)),
        ["throw", exception] => End::Throw(var(exception)),
        _ => return None,
    })
}

fn inst(function: &mut Function, words: &[&str]) -> Inst {
    let result = words[0].starts_with('v').then(|| declare(function, words[0], words[1]));
    let (op, args) = match &words[2 * usize::from(result.is_some())..] {
        ["Const", bits] => (Op::Const(bits.parse().unwrap()), &[][..]),
        ["Call", "Direct", "MethodId", at, args @ ..] => {
            (Op::Call(Callee::Direct(MethodId(at.parse().unwrap()))), args)
        }
        ["ThrowIf", args @ ..] => (Op::ThrowIf, args),
        ["Caught"] => (Op::Caught, &[][..]),
        named => (Op::Primitive(PrimitiveId::named(named[0]).unwrap()), &named[1..]),
    };
    Inst { result, op, args: args.iter().copied().map(var).collect(), line: 0 }
}

pub fn parse(text: &str) -> Function {
    let mut lines = text.lines();
    let header = words(lines.next().unwrap());
    let mut function = Function::new(header[1].into(), "".into(), &[], header.get(3).copied().map(ty));
    function.blocks.clear();
    for line in lines {
        let words = words(line);
        if !line.starts_with(' ') {
            let params = words[1..].chunks(2).map(|pair| declare(&mut function, pair[0], pair[1])).collect();
            function.blocks.push(Block { params, insts: Vec::new(), end: End::Return(None) });
        } else if let Some(end) = end(&words) {
            function.blocks.last_mut().unwrap().end = end;
        } else {
            let inst = inst(&mut function, &words);
            function.blocks.last_mut().unwrap().insts.push(inst);
        }
    }
    function
}
