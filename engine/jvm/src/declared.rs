//! From the Java types that a UDF declares to its Spark signature.

use std::fmt;

use serde::Deserialize;
use udftwin_host::{Error, Result};
use udftwin_values::{Column, Columns, Signature, Type};

#[derive(Debug, Deserialize)]
struct JavaType {
    name: String,
    arguments: Vec<JavaType>,
}

#[derive(Debug, Deserialize)]
struct Parameter {
    name: Option<String>,
    #[serde(rename = "type")]
    ty: JavaType,
}

/// What a UDF's class files say of it.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub class_name: String,
    parameters: Vec<Parameter>,
    returns: JavaType,
    /// The constants in the methods that it reaches.
    pub strings: Vec<String>,
    pub numbers: Vec<f64>,
    /// The functions that it calls whose last bit Java leaves open.
    pub inexact_calls: Vec<String>,
}

/// What a Java class says of the Spark type.
enum Shape {
    Exactly(Type),
    Decimal,
    Array,
    Map,
    Struct,
    Open,
}

impl JavaType {
    fn shape(&self) -> Shape {
        let name = self.name.strip_prefix("java.lang.").unwrap_or(&self.name);
        Shape::Exactly(match name {
            "Boolean" | "boolean" => Type::Boolean,
            "Byte" => Type::Byte,
            "Short" | "short" => Type::Short,
            "Integer" | "int" => Type::Int,
            "Long" | "long" => Type::Long,
            "Float" | "float" => Type::Float,
            "Double" | "double" => Type::Double,
            "String" | "Character" => Type::String,
            "byte[]" => Type::Binary,
            "java.sql.Date" | "java.time.LocalDate" => Type::Date,
            "java.sql.Timestamp" | "java.time.Instant" => Type::Timestamp,
            "java.time.LocalDateTime" => Type::TimestampNtz,
            "java.math.BigDecimal" | "java.math.BigInteger" | "scala.math.BigDecimal" => {
                return Shape::Decimal;
            }
            "org.apache.spark.sql.Row" => return Shape::Struct,
            _ if self.is_collection() && name.ends_with("Map") => return Shape::Map,
            _ if name == "[]"
                || self.is_collection() && (name.ends_with("Seq") || name.ends_with("List")) =>
            {
                return Shape::Array;
            }
            _ => return Shape::Open,
        })
    }

    fn is_collection(&self) -> bool {
        self.name.starts_with("java.util.") || self.name.starts_with("scala.collection.")
    }

    fn any(&self, test: fn(&Self) -> bool) -> bool {
        test(self) || self.arguments.iter().any(|argument| argument.any(test))
    }

    fn infer(&self) -> Option<Type> {
        let argument = |index: usize| self.arguments.get(index)?.infer().map(Box::new);
        match self.shape() {
            Shape::Exactly(ty) => Some(ty),
            Shape::Array => argument(0).map(Type::Array),
            Shape::Map => Some(Type::Map(argument(0)?, argument(1)?)),
            Shape::Decimal | Shape::Struct | Shape::Open => None,
        }
    }

    /// Its DDL, with placeholders for what it leaves open.
    fn template(&self) -> String {
        let argument = |index: usize| self.arguments.get(index).map_or("TYPE".into(), Self::template);
        match self.shape() {
            Shape::Exactly(ty) => ty.to_string(),
            Shape::Array => format!("ARRAY<{}>", argument(0)),
            Shape::Map => format!("MAP<{}, {}>", argument(0), argument(1)),
            Shape::Decimal => "DECIMAL(precision,scale)".into(),
            Shape::Struct => "STRUCT<name: TYPE, …>".into(),
            Shape::Open => "TYPE".into(),
        }
    }

    fn accepts(&self, ty: &Type) -> bool {
        let inner_accept =
            || self.arguments.iter().zip(ty.children()).all(|(java, spark)| java.accepts(spark));
        match (self.shape(), ty) {
            (Shape::Exactly(declared), _) => declared == *ty,
            (Shape::Array, Type::Array(_)) | (Shape::Map, Type::Map(..)) => inner_accept(),
            (Shape::Decimal, Type::Decimal { .. }) | (Shape::Struct, Type::Struct(_)) | (Shape::Open, _) => {
                true
            }
            _ => false,
        }
    }
}

impl fmt::Display for JavaType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let arguments = self.arguments.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match self.name.as_str() {
            "[]" => write!(f, "{arguments}[]"),
            name if arguments.is_empty() => f.write_str(name),
            name => write!(f, "{name}<{arguments}>"),
        }
    }
}

impl Description {
    /// The value of Spark's java8API setting that its date and timestamp parameters need, if it has any.
    pub fn java8_api(&self) -> Option<bool> {
        let declares = |test| self.parameters.iter().any(|parameter| parameter.ty.any(test));
        let modern = declares(|ty| matches!(ty.name.as_str(), "java.time.LocalDate" | "java.time.Instant"));
        (modern || declares(|ty| ty.name.starts_with("java.sql."))).then_some(modern)
    }

    pub fn takes(&self, args: &Columns) -> bool {
        let mut pairs = self.parameters.iter().zip(args.types());
        args.0.len() == self.parameters.len() && pairs.all(|(parameter, ty)| parameter.ty.accepts(ty))
    }

    pub fn may_return(&self, ty: &Type) -> bool {
        self.returns.accepts(ty)
    }

    /// Checks what the user gave against the declared types, and takes the rest from them.
    pub fn signature(&self, args: Option<Columns>, returns: Option<Type>) -> Result<Signature> {
        let refuse = |problem: String| Error::Usage(format!("{}: {problem}", self.class_name));
        let never_passed = |ty: &JavaType| ty.name == "[]" || ty.name.starts_with("java.util.");
        if let Some(Parameter { ty, .. }) =
            self.parameters.iter().find(|parameter| parameter.ty.any(never_passed))
        {
            return Err(refuse(format!(
                "Spark never passes a {ty}, so each call would fail; declare a scala.collection.Seq or Map"
            )));
        }
        let name = |position: usize| {
            self.parameters[position].name.clone().unwrap_or_else(|| format!("arg{}", position + 1))
        };
        let infer = |(position, Parameter { ty, .. }): (usize, &Parameter)| {
            let open = || {
                let each = self
                    .parameters
                    .iter()
                    .enumerate()
                    .map(|(at, other)| format!("{} {}", name(at), other.ty.template()));
                let template = each.collect::<Vec<_>>().join(", ");
                refuse(format!("{ty} leaves the type of `{}` open; give --args '{template}'", name(position)))
            };
            Ok(Column { name: name(position), ty: ty.infer().ok_or_else(open)? })
        };
        let args = match args {
            Some(args) => args,
            None => {
                let inferred = Columns(self.parameters.iter().enumerate().map(infer).collect::<Result<_>>()?);
                // Java allows names and nesting that a spec does not.
                inferred.to_string().parse().map_err(|error| refuse(format!("{error}; give --args")))?
            }
        };
        if args.0.len() != self.parameters.len() {
            return Err(refuse(format!(
                "it takes {} arguments, and --args lists {}",
                self.parameters.len(),
                args.0.len()
            )));
        }
        for (Column { name, ty }, parameter) in args.0.iter().zip(&self.parameters) {
            if !parameter.ty.accepts(ty) {
                return Err(refuse(format!(
                    "`{name}` is declared as {}, which is not {ty}; correct --args",
                    parameter.ty
                )));
            }
        }
        let declared = &self.returns;
        let returns = returns.or_else(|| declared.infer()).ok_or_else(|| {
            refuse(format!(
                "{declared} leaves the type of its result open; give --returns '{}'",
                declared.template()
            ))
        })?;
        if !declared.accepts(&returns) {
            return Err(refuse(format!("it returns {declared}, which is not {returns}; correct --returns")));
        }
        Ok(Signature { args, returns })
    }
}
