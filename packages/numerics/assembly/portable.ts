// AssemblyScript's own maths library, which uses only operations that IEEE 754 fixes to the last bit.

export function exp(x: f64): f64 {
  return Math.exp(x)
}

export function expm1(x: f64): f64 {
  return Math.expm1(x)
}

export function log(x: f64): f64 {
  return Math.log(x)
}

export function log1p(x: f64): f64 {
  return Math.log1p(x)
}

export function log2(x: f64): f64 {
  return Math.log2(x)
}

export function log10(x: f64): f64 {
  return Math.log10(x)
}

export function sin(x: f64): f64 {
  return Math.sin(x)
}

export function cos(x: f64): f64 {
  return Math.cos(x)
}

export function cosh(x: f64): f64 {
  return Math.cosh(x)
}

export function atan(x: f64): f64 {
  return Math.atan(x)
}
