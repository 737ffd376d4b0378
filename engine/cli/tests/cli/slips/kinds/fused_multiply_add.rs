// NumberSlips$Total(price DOUBLE, quantity DOUBLE, fee DOUBLE) -> DOUBLE
// Java rounds the product before it adds.
pub fn row(price: Option<f64>, quantity: Option<f64>, fee: Option<f64>) -> Row<f64> {
    let (price, quantity, fee) = (price.or_null()?, quantity.or_null()?, fee.or_null()?);
    Ok(if *WRONG { price.mul_add(quantity, fee) } else { price * quantity + fee })
}
