@small = global i8 0
@table = global [3 x ptr] [ptr null, ptr null, ptr @small]

define i32 @main(i32 %n) {
  %element = getelementptr ptr, ptr @table, i32 %n
  %pointer = load ptr, ptr %element, !dereferenceable_or_null !{i64 4} ; stops: not `dereferenceable`
  ret i32 0
}
