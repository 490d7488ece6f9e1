; opt: --passes inline,cleanup,dead-globals --remarks

declare void @work(i32)
declare void @quiet() nounwind
declare i32 @__gxx_personality_v0(...)
@type = external constant ptr

define internal void @cleans_up(i32 %x) personality ptr @__gxx_personality_v0 {
entry:
  call void @work(i32 0)
  invoke void @work(i32 %x) to label %done unwind label %pad
done:
  ret void
pad:
  %inner = landingpad { ptr, i32 } cleanup
  call void @quiet()
  resume { ptr, i32 } %inner
}

define i32 @catches(i32 %x) personality ptr @__gxx_personality_v0 {
entry:
  invoke void @cleans_up(i32 %x) to label %done unwind label %pad
done:
  ret i32 0
pad:
  %outer = landingpad { ptr, i32 } catch ptr @type
  %selector = extractvalue { ptr, i32 } %outer, 1
  ret i32 %selector
}

define internal i32 @changes_its_copy(ptr byval(i32) %p, i1 %loud) {
entry:
  store i32 1, ptr %p
  br i1 %loud, label %say, label %done
say:
  call void @work(i32 1)
  br label %done
done:
  ret i32 2
}

define weak void @replaceable() {
  ret void
}

define i32 @passes_by_value(ptr %p) {
  call void @replaceable()
  %v = call i32 @changes_its_copy(ptr byval(i32) %p, i1 false)
  ret i32 %v
}
