//! From the Java types that a UDF declares to its Spark signature.

use std::fmt;

use serde::Deserialize;
use udftwin_host::{Error, Result};
use udftwin_values::{Column, Columns, Type};

#[derive(Clone, Debug, Deserialize)]
struct JavaType {
    name: String,
    arguments: Vec<JavaType>,
    /// What Spark takes it for, where Spark has said.
    ddl: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
struct Parameter {
    name: Option<String>,
    #[serde(rename = "type")]
    ty: JavaType,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// A `UDFn`, which Spark passes its arguments as they are.
    Java,
    /// A plain Java method.
    Method,
    /// Spark casts the arguments of these two, or refuses them.
    Scala,
    Hive,
    /// Only the live object can tell.
    Unknown,
}

impl Form {
    pub fn name(self) -> &'static str {
        match self {
            Self::Java => "Java",
            Self::Method => "method",
            Self::Scala => "Scala",
            Self::Hive => "Hive",
            Self::Unknown => "unknown",
        }
    }
}

/// A UDF, and what is known of its types.
#[derive(Clone, Debug, Deserialize)]
pub struct Description {
    pub selector: String,
    /// As its author calls it.
    pub name: String,
    pub form: Form,
    /// Its source file and line.
    pub place: String,
    /// Absent where it declares none, as a `GenericUDF` does.
    parameters: Option<Vec<Parameter>>,
    returns: JavaType,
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
        let name = match name.strip_prefix("org.apache.hadoop.").and_then(|name| name.rsplit('.').next()) {
            Some("Text") => "String",
            Some("IntWritable") => "int",
            Some("BytesWritable") => "byte[]",
            Some("DateWritable") => "java.sql.Date",
            Some("TimestampWritable") => "java.sql.Timestamp",
            Some("HiveDecimal" | "HiveDecimalWritable") => "java.math.BigDecimal",
            Some(other) => other.trim_end_matches("Writable"),
            None => name,
        };
        Shape::Exactly(match name {
            "Boolean" | "boolean" => Type::Boolean,
            "Byte" | "byte" => Type::Byte,
            "Short" | "short" => Type::Short,
            "Integer" | "int" => Type::Int,
            "Long" | "long" => Type::Long,
            "Float" | "float" => Type::Float,
            "Double" | "double" => Type::Double,
            "String" | "CharSequence" | "Character" | "char" => Type::String,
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
                || self.is_collection()
                    && (["Seq", "List", "Set", "Collection", "Array"]
                        .iter()
                        .any(|end| name.ends_with(end))) =>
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

    /// Spark gives every `BigDecimal` parameter one type, and yet passes it any decimal unchanged.
    fn infer_parameter(&self) -> Option<Type> {
        self.infer().filter(|ty| !ty.preorder().iter().any(|ty| matches!(ty, Type::Decimal { .. })))
    }

    fn infer(&self) -> Option<Type> {
        if let Some(ddl) = &self.ddl {
            return ddl.parse().ok();
        }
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
        if let Some(ddl) = &self.ddl {
            return ddl.parse::<Type>().map_or(ddl.clone(), |ty| ty.to_string());
        }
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
        if let Some(exact) = self.ddl.as_ref().and_then(|_| self.infer_parameter()) {
            return exact == *ty;
        }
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
    fn parameters(&self) -> &[Parameter] {
        self.parameters.as_deref().unwrap_or_default()
    }

    /// The value of Spark's java8API setting that its date and timestamp parameters need, if it has any.
    pub fn java8_api(&self) -> Option<bool> {
        let declares = |test| self.parameters().iter().any(|parameter| parameter.ty.any(test));
        let modern = declares(|ty| matches!(ty.name.as_str(), "java.time.LocalDate" | "java.time.Instant"));
        (modern || declares(|ty| ty.name.starts_with("java.sql."))).then_some(modern)
    }

    pub fn takes(&self, args: &Columns) -> bool {
        self.parameters.as_ref().is_none_or(|parameters| {
            let mut pairs = parameters.iter().zip(args.types());
            args.0.len() == parameters.len() && pairs.all(|(parameter, ty)| parameter.ty.accepts(ty))
        })
    }

    pub fn may_return(&self, ty: &Type) -> bool {
        self.returns.ddl.is_none() && self.returns.accepts(ty)
    }

    /// Why Spark could never call it, if that is so.
    fn obstacle(&self) -> Option<String> {
        let is_java_collection = |ty: &JavaType| ty.name == "[]" || ty.name.starts_with("java.util.");
        let is_char = |ty: &JavaType| ty.name == "char" || ty.name == "java.lang.Character";
        self.parameters().iter().find_map(|Parameter { ty, .. }| {
            if self.form == Form::Java && ty.any(is_java_collection) {
                return Some(format!("Spark never passes a {ty}, so each call would fail; declare a scala.collection.Seq or Map"));
            }
            ty.any(is_char).then(|| format!("Spark has no type for the parameter {ty}"))
        })
    }

    /// The one of a method's overloads that takes `args`, or without them the only one that can be a UDF.
    pub fn choose(mut overloads: Vec<Self>, args: Option<&Columns>) -> Result<Self> {
        if overloads.iter().any(|overload| overload.obstacle().is_none()) {
            overloads.retain(|overload| overload.obstacle().is_none());
        }
        // Java prefers String to CharSequence and Object, and a primitive to its box.
        let vagueness = |overload: &Self| -> usize {
            let of = |ty: &JavaType| match ty.name.as_str() {
                _ if matches!(ty.shape(), Shape::Open) => 4,
                "java.lang.CharSequence" => 2,
                name => usize::from(name.contains('.')),
            };
            overload.parameters().iter().map(|parameter| of(&parameter.ty)).sum()
        };
        let fitting = overloads.iter().filter(|overload| args.is_some_and(|args| overload.takes(args)));
        // Hive has its own rules, and may cast.
        let any_will_do = overloads.len() == 1 || args.is_some() && overloads[0].form == Form::Hive;
        fitting
            .min_by_key(|overload| vagueness(overload))
            .or(overloads.first().filter(|_| any_will_do))
            .cloned()
            .ok_or_else(|| {
                let each: Vec<_> = overloads
                    .iter()
                    .map(|overload| format!("\n  --args '{}'", overload.args_template()))
                    .collect();
                Error::Usage(format!("{} is overloaded; give one of:{}", overloads[0].name, each.concat()))
            })
    }

    fn parameter_name(&self, position: usize) -> String {
        let is_plain = |name: &&String| !name.contains('$');
        self.parameters()[position]
            .name
            .as_ref()
            .filter(is_plain)
            .cloned()
            .unwrap_or_else(|| format!("arg{}", position + 1))
    }

    /// Its arguments as DDL, with placeholders for what it leaves open.
    pub fn args_template(&self) -> String {
        let each = |(position, Parameter { ty, .. }): (usize, &Parameter)| {
            let template = ty.template().replace("DECIMAL(38,18)", "DECIMAL(precision,scale)");
            format!("{} {template}", self.parameter_name(position))
        };
        match &self.parameters {
            Some(parameters) => parameters.iter().enumerate().map(each).collect::<Vec<_>>().join(", "),
            None => "name TYPE, …".into(),
        }
    }

    pub fn returns_template(&self) -> String {
        self.returns.template()
    }

    fn refuse(&self, problem: impl fmt::Display) -> Error {
        Error::Usage(format!("{}: {problem}", self.selector))
    }

    /// Checks the arguments that the user gave against the declared types, or else takes those.
    pub fn args(&self, given: Option<Columns>) -> Result<Columns> {
        if let Some(obstacle) = self.obstacle() {
            return Err(self.refuse(obstacle));
        }
        let open = |what: String| self.refuse(format!("{what} open; give --args '{}'", self.args_template()));
        let Some(parameters) = &self.parameters else {
            return given.ok_or_else(|| open("it leaves its arguments".into()));
        };
        let Some(args) = given else {
            let infer = |(position, Parameter { ty, .. }): (usize, &Parameter)| {
                let name = self.parameter_name(position);
                let inferred =
                    ty.infer_parameter().ok_or_else(|| open(format!("{ty} leaves the type of `{name}`")))?;
                Ok(Column { name, ty: inferred })
            };
            let inferred = Columns(parameters.iter().enumerate().map(infer).collect::<Result<_>>()?);
            // Java allows names and nesting that a spec does not.
            return inferred
                .to_string()
                .parse()
                .map_err(|error| self.refuse(format!("{error}; give --args")));
        };
        let is_cast = matches!(self.form, Form::Scala | Form::Hive);
        if args.0.len() != parameters.len() && self.form != Form::Hive {
            return Err(self.refuse(format!(
                "it takes {} arguments, and --args lists {}",
                parameters.len(),
                args.0.len()
            )));
        }
        match args
            .0
            .iter()
            .zip(parameters)
            .find(|(column, parameter)| !is_cast && !parameter.ty.accepts(&column.ty))
        {
            Some((Column { name, ty }, parameter)) => Err(self.refuse(format!(
                "`{name}` is declared as {}, which is not {ty}; correct --args",
                parameter.ty
            ))),
            None => Ok(args),
        }
    }

    /// The same for its result.
    pub fn returns(&self, given: Option<Type>) -> Result<Type> {
        let declared = &self.returns;
        match (given.or_else(|| declared.infer()), &declared.ddl) {
            (None, Some(ddl)) => Err(Error::Unavailable(format!(
                "{} returns {ddl}, which udftwin cannot compare",
                self.selector
            ))),
            (None, None) => Err(self.refuse(format!(
                "{declared} leaves the type of its result open; give --returns '{}'",
                declared.template()
            ))),
            (Some(ty), Some(ddl)) if declared.infer().as_ref() != Some(&ty) => {
                Err(self.refuse(format!("Spark has it return {ddl}, which is not {ty}; correct --returns")))
            }
            (Some(ty), None) if !declared.accepts(&ty) => {
                Err(self.refuse(format!("it returns {declared}, which is not {ty}; correct --returns")))
            }
            (Some(ty), _) => Ok(ty),
        }
    }
}
