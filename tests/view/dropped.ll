; view: --function helper
define internal i32 @helper(i32 %x) {
  %zero = sub i32 %x, %x
  %sum = add i32 %zero, %x
  %square = mul i32 %sum, %sum
  ret i32 %square
}

define i32 @f(i32 %x) {
  %result = call i32 @helper(i32 %x)
  ret i32 %result
}
