# The code in an error's message, as it would be copied from the console.
advised_code <- function(error) {
  message <- conditionMessage(error)
  code <- regmatches(message, gregexpr("``[\\s\\S]+?``|`[^`]+`", message, perl = TRUE))[[1]]
  code <- gsub("^`+\\s*|\\s*`+$", "", code)
  grep("^[a-z_]+\\s+=\\s|\\s<-\\s", code, value = TRUE)
}

# Pastes one piece of advice: it runs an assignment, and puts an argument into the call.
paste_advice <- function(code, call, env) {
  if (grepl("\\s<-\\s", code)) {
    eval(str2expression(code), env)
    return(call)
  }
  argument <- as.list(str2lang(paste0("f(", code, ")")))[-1]
  call[names(argument)] <- argument
  call
}

#' The result of a call after pasting the advice of each error that it meets
#' @param code A call, with the data first and its optional arguments named.
#' @param ... For each error that is expected, which piece of advice to take, named by its class.
follow_advice <- function(code, ...) {
  call <- substitute(code)
  env <- new.env(parent = parent.frame())
  env$data <- eval(call[[2]], env)
  call[[2]] <- quote(data)
  steps <- c(...)
  for (k in seq_along(steps)) {
    error <- testthat::expect_error(eval(call, env), class = paste0("difkit_", names(steps)[k]))
    call <- paste_advice(advised_code(error)[steps[k]], call, env)
  }
  eval(call, env)
}
