declare ptr @malloc(i64)
declare void @free(ptr)

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %object = call ptr @malloc(i64 4)
  %freed = select i1 %bad, ptr %object, ptr null
  call void @free(ptr %freed)
  %other = call ptr @malloc(i64 4)
  store i32 0, ptr %object ; stops: lifetime has ended
  ret i32 0
}
