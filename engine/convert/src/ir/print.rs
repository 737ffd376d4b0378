//! Functions as text.

use std::fmt::{self, Display};

use super::{Edge, End, Function, Op, Var};

impl Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "v{}", self.0)
    }
}

fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Primitive(primitive) => f.write_str(primitive.get().name),
            other => write!(f, "{other:?}"),
        }
    }
}

impl Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "b{}({})", self.to.0, list(&self.args))
    }
}

impl Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Jump(edge) => write!(f, "jump {edge}"),
            Self::Branch(var, edges) => write!(f, "branch {var}, {}", list(edges)),
            Self::Switch(var, cases, otherwise) => {
                write!(
                    f,
                    "switch {var}, {}, {otherwise}",
                    list(cases.iter().map(|(key, edge)| format!("{key}: {edge}")))
                )
            }
            Self::Catch(edges) => write!(f, "catch {}", list(edges)),
            Self::Return(var) => write!(f, "return{}", var.map(|var| format!(" {var}")).unwrap_or_default()),
            Self::Throw(var) => write!(f, "throw {var}"),
            Self::Defer(why, _) => write!(f, "defer {why:?}"),
            Self::GiveUp(why) => write!(f, "give up {why:?}"),
            Self::Bail => f.write_str("bail"),
            Self::Null => f.write_str("null"),
            Self::Stop(name) => write!(f, "stop {name:?}"),
            Self::StopWithClass(var) => write!(f, "stop with class {var}"),
            Self::StopWithCondition(var) => write!(f, "stop with condition {var}"),
        }
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let typed = |var: &Var| format!("{var}: {:?}", self.ty(*var));
        writeln!(
            f,
            "function {}{}",
            self.name,
            self.returns.map(|ty| format!(" -> {ty:?}")).unwrap_or_default()
        )?;
        for (at, block) in self.blocks.iter().enumerate() {
            writeln!(f, "b{at}({}):", list(block.params.iter().map(typed)))?;
            for inst in &block.insts {
                let result = inst.result.map(|var| typed(&var) + " = ").unwrap_or_default();
                writeln!(f, "  {}", format!("{result}{} {}", inst.op, list(&inst.args)).trim_end())?;
            }
            writeln!(f, "  {}", block.end)?;
        }
        Ok(())
    }
}
