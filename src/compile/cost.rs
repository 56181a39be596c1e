//! How many times a pass reads a texture, counted in the module that naga has checked.

use naga::{
    BinaryOperator, Block, Expression, Function, Handle, ImageClass, Literal, Module, Statement, TypeInner,
};

/// For one pixel and one vertex. The scene's shadow map is left out, since every engine has its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Samples {
    pub count: u64,
    /// Whether some are in a loop whose length is not written in it. Those count once.
    pub may_be_more: bool,
}

impl std::ops::Add for Samples {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            count: self.count.saturating_add(other.count),
            may_be_more: self.may_be_more || other.may_be_more,
        }
    }
}

/// By entry point.
pub fn samples(module: &Module) -> Vec<(String, Samples)> {
    // A function comes after those that it calls.
    let mut called = Vec::new();
    for (_, function) in module.functions.iter() {
        called.push(Counter { module, function, called: &called }.block(&function.body));
    }
    let count = |function: &Function| Counter { module, function, called: &called }.block(&function.body);
    module.entry_points.iter().map(|entry| (entry.name.clone(), count(&entry.function))).collect()
}

struct Counter<'a> {
    module: &'a Module,
    function: &'a Function,
    called: &'a [Samples],
}

impl Counter<'_> {
    fn block(&self, block: &Block) -> Samples {
        (0..block.len()).fold(Samples::default(), |sum, at| sum + self.statement(&block[at], &block[..at]))
    }

    fn statement(&self, statement: &Statement, before: &[Statement]) -> Samples {
        let dearest = |blocks: &mut dyn Iterator<Item = &Block>| {
            blocks.map(|block| self.block(block)).max_by_key(|samples| samples.count).unwrap_or_default()
        };
        match statement {
            Statement::Emit(range) => {
                let reads = range.clone().filter(|&handle| self.is_read(&self.function.expressions[handle]));
                Samples { count: reads.count() as u64, may_be_more: false }
            }
            Statement::Call { function, .. } => self.called[function.index()],
            Statement::Block(block) => self.block(block),
            Statement::If { accept, reject, .. } => dearest(&mut [accept, reject].into_iter()),
            Statement::Switch { cases, .. } => dearest(&mut cases.iter().map(|case| &case.body)),
            Statement::Loop { body, continuing, .. } => {
                let (once, rounds) =
                    (self.block(body) + self.block(continuing), self.rounds(before, body, continuing));
                let may_be_more = once.may_be_more || (rounds.is_none() && once.count > 0);
                Samples { count: once.count.saturating_mul(rounds.unwrap_or(1)), may_be_more }
            }
            _ => Samples::default(),
        }
    }

    fn is_read(&self, expression: &Expression) -> bool {
        let (Expression::ImageSample { image, .. } | Expression::ImageLoad { image, .. }) = *expression
        else {
            return false;
        };
        let Expression::GlobalVariable(global) = self.function.expressions[image] else { return true };
        let ty = &self.module.types[self.module.global_variables[global].ty];
        !matches!(ty.inner, TypeInner::Image { class: ImageClass::Depth { .. }, .. })
    }

    /// The 3 of `for (var i = -1; i <= 1; i++)`.
    fn rounds(&self, before: &[Statement], body: &Block, continuing: &Block) -> Option<u64> {
        let expressions = &self.function.expressions;
        let condition = body.iter().find_map(|statement| match statement {
            Statement::If { condition, reject, .. } if matches!(reject[..], [Statement::Break]) => {
                Some(*condition)
            }
            _ => None,
        })?;
        let Expression::Binary { op, left, right: end } = expressions[condition] else { return None };
        let Expression::Load { pointer: counter } = expressions[left] else { return None };
        let Expression::LocalVariable(local) = expressions[counter] else { return None };
        let stored = |statements: &[Statement]| {
            statements.iter().rev().find_map(|statement| match *statement {
                Statement::Store { pointer, value } if pointer == counter => Some(value),
                _ => None,
            })
        };
        let start = stored(before).or(self.function.local_variables[local].init)?;
        let Expression::Binary { op: BinaryOperator::Add, right: step, .. } =
            expressions[stored(continuing)?]
        else {
            return None;
        };
        let steps =
            (self.number(end)? - self.number(start)?) / self.number(step).filter(|step| *step > 0.0)?;
        match op {
            BinaryOperator::Less => Some(steps.ceil() as u64),
            BinaryOperator::LessEqual => Some((steps.floor() + 1.0) as u64),
            _ => None,
        }
    }

    fn number(&self, expression: Handle<Expression>) -> Option<f64> {
        let value = match &self.function.expressions[expression] {
            Expression::Constant(constant) => {
                &self.module.global_expressions[self.module.constants[*constant].init]
            }
            other => other,
        };
        match *value {
            Expression::Literal(Literal::I32(number)) => Some(number.into()),
            Expression::Literal(Literal::U32(number)) => Some(number.into()),
            Expression::Literal(Literal::F32(number)) => Some(number.into()),
            _ => None,
        }
    }
}
