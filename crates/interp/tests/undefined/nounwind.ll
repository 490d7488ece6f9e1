@_ZTIi = external constant ptr

declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)

define void @quiet(i1 %bad) nounwind { ; note
  br i1 %bad, label %throw, label %done
throw:
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null) ; stops: an exception leaves a `nounwind` call
  unreachable
done:
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  call void @quiet(i1 %bad)
  ret i32 0
}
