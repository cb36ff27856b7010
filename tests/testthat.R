library(testthat)
library(difkit)

test_check("difkit")
