//! How many times a pass reads a texture, counted in the module that naga has checked.

use naga::{BinaryOperator, Block, Expression, Function, ImageClass, Literal, Module, Statement, TypeInner};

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
        block.iter().fold(Samples::default(), |sum, statement| sum + self.statement(statement))
    }

    fn statement(&self, statement: &Statement) -> Samples {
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
                let (once, rounds) = (self.block(body) + self.block(continuing), self.rounds(body));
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

    /// The 6 of `for (var i = 0; i < 6; i++)`.
    fn rounds(&self, body: &Block) -> Option<u64> {
        let condition = body.iter().find_map(|statement| match statement {
            Statement::If { condition, reject, .. } if matches!(reject[..], [Statement::Break]) => {
                Some(*condition)
            }
            _ => None,
        })?;
        let Expression::Binary { op: BinaryOperator::Less, right, .. } = self.function.expressions[condition]
        else {
            return None;
        };
        match self.function.expressions[right] {
            Expression::Literal(Literal::I32(rounds)) => rounds.try_into().ok(),
            Expression::Literal(Literal::U32(rounds)) => Some(rounds.into()),
            _ => None,
        }
    }
}
