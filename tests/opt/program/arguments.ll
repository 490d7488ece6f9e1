; opt: --passes constants,arguments,simplify,dce

@never_written = internal global i32 5
@written = internal global i32 6
@handler = global ptr @address_taken

declare void @use(i32)

define internal i32 @trimmed(i32 %unused, ptr %pair, i32 %always_two) {
  %field = getelementptr i8, ptr %pair, i64 4
  %v = load i32, ptr %field
  %scaled = mul i32 %v, %always_two
  call void @use(i32 %scaled)
  ret i32 %scaled
}

define internal void @reads_late(ptr %p) {
  call void @use(i32 0)
  %v = load i32, ptr %p
  call void @use(i32 %v)
  ret void
}

define internal void @address_taken(i32 %unused) {
  ret void
}

define i32 @caller(ptr %p, i32 %x) {
  %ignored = call i32 @trimmed(i32 %x, ptr %p, i32 2)
  store i32 %x, ptr @written
  call void @reads_late(ptr %p)
  call void @address_taken(i32 1)
  %a = load i32, ptr @never_written
  %b = load i32, ptr @written
  %sum = add i32 %b, %a
  ret i32 %sum
}

; The pointer that it loaded becomes an argument, so what it writes there becomes argument memory.
define internal void @writes_through(ptr %holder) memory(write, argmem: read) {
  %target = load ptr, ptr %holder
  store i32 1, ptr %target
  ret void
}

define void @passes_holder(ptr %holder) {
  call void @writes_through(ptr %holder)
  ret void
}
