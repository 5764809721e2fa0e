# Works out a Prefer study's scores and statistics again, from the ratings up. Needs only base R.
# In the folder of the unpacked export, run: Rscript analysis.R
# It prints its results and writes them to r-results.csv, to compare with statistics.json.

read_table <- function(name, text_columns) {
  lines <- readLines(paste0(name, ".csv"), encoding = "UTF-8")
  lines[1] <- sub("^[^a-z]+", "", lines[1], useBytes = TRUE) # the byte-order mark
  table <- read.csv(text = lines, na.strings = "", colClasses = "character", encoding = "UTF-8")
  numeric <- setdiff(names(table), text_columns)
  table[numeric] <- lapply(table[numeric], type.convert, as.is = TRUE)
  table
}

keys <- c(
  "participant", "arm", "phase", "paragraph", "rater", "answer", "fingerprint", "class", "stratum",
  "first_language", "proficiency"
)
people <- read_table("participants", keys)
responses <- read_table("responses", keys)
ratings <- read_table("ratings", keys)
arms <- read_table("arms", keys)$arm
people$arm <- factor(people$arm, arms)
# Each stratum lies within one class, so a term for the strata allows for the classes too.
stratified <- "stratum" %in% read_table("model", "term")$term
people$stratum[is.na(people$stratum) | !stratified] <- ""
phases <- intersect(c("pre", "post", "delayed"), names(people))
counts <- c("rephrased", "correct", "targets_rephrased", "targets_correct")

results <- data.frame(statistic = character(), value = numeric())
report <- function(.prefix, ...) {
  values <- c(...)
  values[!is.finite(values)] <- NA
  labels <- paste(paste(.prefix, collapse = "."), names(values), sep = ".")
  results <<- rbind(results, data.frame(statistic = labels, value = unname(values)))
}

# Scores: an answer gets its adjudication, or else the raters' mean, or 0 if not attempted.

answer_of <- function(rows) paste(rows$participant, rows$phase, rows$paragraph)
ratings <- ratings[ratings$counted == 1, ]
settled <- ratings$rater == "adjudication"
own <- ratings[!settled, ]
final <- ratings[settled | !answer_of(ratings) %in% answer_of(ratings[settled, ]), ]
unrated <- is.na(responses$score)
for (measure in c("score", counts)) {
  value <- as.numeric(tapply(final[[measure]], answer_of(final), mean)[answer_of(responses)])
  value[responses$attempted == 0] <- 0
  value[unrated] <- NA
  for (phase in phases) {
    taken <- responses$phase == phase
    student <- factor(responses$participant[taken], people$participant)
    total <- as.numeric(tapply(value[taken], student, if (measure == "score") mean else sum))
    column <- if (measure == "score") phase else paste(phase, measure, sep = "_")
    stopifnot(isTRUE(all.equal(total, as.numeric(people[[column]]))))
    people[[column]] <- total
  }
}

# Where the study did not run as designed

fingerprints <- read_table("fingerprints", keys)
lookups <- read_table("lookups", keys)
reopenings <- read_table("reopenings", keys)
later <- fingerprints$fingerprint[fingerprints$at_opening == 0]
first <- fingerprints$fingerprint[fingerprints$at_opening == 1]
changed <- lookups$participant[lookups$fingerprint %in% setdiff(later, first)]
report("deviations",
  help_changes = length(later), changed_lookups = length(changed),
  students_with_changed_lookups = length(unique(changed)),
  failed_lookups = sum(people$failed_lookups, na.rm = TRUE),
  reopened_tests = nrow(unique(reopenings[c("participant", "phase")]))
)

# n, mean, SD and 95% interval

describe <- function(prefix, x) {
  x <- as.numeric(na.omit(x))
  n <- length(x)
  margin <- if (n > 1 && sd(x) > 1e-9) qt(0.975, n - 1) * sd(x) / sqrt(n) else NA
  report(prefix, n = n, mean = mean(x), sd = sd(x), low = mean(x) - margin, high = mean(x) + margin)
}
for (arm in arms) for (phase in phases) {
  describe(c("descriptives", arm, phase), people[people$arm == arm, phase])
  describe(c("copied", arm, phase), people[people$arm == arm, paste0(phase, "_copied")])
}

# Dose, from each day's counts

dose <- read_table("dose", keys)
for (column in grep("^dose_", names(people), value = TRUE)) {
  kind <- sub("dose_", "", column)
  days <- dose[dose$kind == kind, ]
  total <- tapply(days$count, factor(days$participant, people$participant), sum, default = 0)
  stopifnot(total == people[[column]])
  for (arm in arms) describe(c("period", "dose", kind, arm), total[people$arm == arm])
}

# Who was in each arm

for (column in c("class", "first_language", "proficiency")) {
  for (answer in unique(na.omit(people[[column]]))) {
    report(c("baseline", column, answer), c(table(people$arm[people[[column]] %in% answer])))
  }
}

# The paper's Table 2, over students with both scores

for (arm in arms) {
  both <- people[people$arm == arm & !is.na(people$pre) & !is.na(people$post), ]
  level <- function(measure) colMeans(both[paste0(c("pre", "post"), measure)])
  shift <- function(measure, x) {
    x <- unname(x)
    report(c("table_2", measure, arm),
      pre = x[1], post = x[2], difference = x[2] - x[1], percent_change = 100 * (x[2] - x[1]) / x[1]
    )
  }
  shift("score", level(""))
  for (measure in counts) shift(measure, level(paste0("_", measure)))
  shift("correctness_rate", 100 * level("_correct") / level("_rephrased"))
  shift("targets_correctness_rate", 100 * level("_targets_correct") / level("_targets_rephrased"))
}

# ANCOVA, Holm-corrected contrasts and Hedges' g

ancova <- function(name, phase) {
  d <- with(people, na.omit(data.frame(pre, post = people[[phase]], stratum, arm)))
  model <- if (all(table(d$arm) >= 2)) lm(post ~ pre + arm, d)
  strata <- length(unique(d$stratum))
  if (!is.null(model) && strata > 1) {
    whole <- lm(post ~ pre + stratum + arm, d)
    # Strata that cannot be told apart from the arms are left out.
    if (anyNA(coef(whole)) || df.residual(whole) == 0) strata <- 1 else model <- whole
  }
  if (is.null(model) || anyNA(coef(model)) || sigma(model) < 1e-9) {
    return(message("No ", name, ": too few students, or the scores do not vary."))
  }
  test <- drop1(model, test = "F")["arm", ]
  df <- df.residual(model)
  report(name,
    n = nrow(d), F = test$`F value`, df_arm = test$Df, df_error = df, p = test$`Pr(>F)`,
    partial_eta_squared = test$`Sum of Sq` / test$RSS, strata = strata
  )
  residual <- residuals(model)
  spread <- abs(residual - ave(residual, d$arm, FUN = median))
  report(c(name, "checks"),
    equal_slopes_p = anova(model, update(model, . ~ . + pre:arm))$`Pr(>F)`[2],
    normal_residuals_p = if (nrow(d) <= 5000) shapiro.test(residual)$p.value else NA,
    equal_variances_p = anova(lm(spread ~ d$arm))$`Pr(>F)`[1]
  )

  # An arm's adjusted mean is the mean prediction for all students, had they been in that arm.
  design <- t(sapply(arms, function(one) {
    colMeans(model.matrix(formula(model), transform(d, arm = factor(one, arms))))
  }))
  means <- as.numeric(design %*% coef(model))
  margins <- qt(0.975, df) * unname(sqrt(diag(design %*% vcov(model) %*% t(design))))
  for (i in seq_along(arms)) {
    report(c(name, "adjusted_means", i, "mean"),
      value = means[i], low = means[i] - margins[i], high = means[i] + margins[i]
    )
  }

  pairs <- combn(length(arms), 2)
  weights <- design[pairs[1, ], , drop = FALSE] - design[pairs[2, ], , drop = FALSE]
  gap <- as.numeric(weights %*% coef(model))
  se <- unname(sqrt(diag(weights %*% vcov(model) %*% t(weights))))
  p <- 2 * pt(-abs(gap / se), df)
  for (i in seq_along(gap)) {
    prefix <- c(name, "contrasts", i)
    cat(paste(prefix, collapse = "."), "is", paste(arms[pairs[, i]], collapse = " minus "), "\n")
    report(prefix, t = gap[i] / se[i], p = p[i], p_holm = p.adjust(p, "holm")[i])
    margin <- qt(0.975, df) * se[i]
    report(c(prefix, "difference"), value = gap[i], low = gap[i] - margin, high = gap[i] + margin)

    two <- d[d$arm %in% arms[pairs[, i]], ]
    n <- nrow(two)
    pooled_sd <- sigma(lm(post ~ arm, two))
    correction <- 1 - 3 / (4 * n - 9)
    effect <- if (pooled_sd > 1e-9) gap[i] / pooled_sd else NA
    margin <- qt(0.975, n - 2) * correction * sqrt((se[i] / pooled_sd)^2 + effect^2 / (2 * n))
    g <- correction * effect
    report(c(prefix, "g"), value = g, low = g - margin, high = g + margin)
  }
}

ancova("ancova", "post")
if ("delayed" %in% phases) ancova("delayed_ancova", "delayed")

# Agreement on the raters' own scores: quadratic weighted kappa, ICC(2,1) and ICC(2,k)

raters <- unique(own$rater)
raters <- raters[order(as.integer(sub("R", "", raters)))]
by_rater <- function(measure) {
  na.omit(tapply(own[[measure]], list(answer_of(own), factor(own$rater, raters)), mean))
}
icc <- function(name, x) {
  n <- nrow(x)
  k <- ncol(x)
  answers <- k * var(rowMeans(x))
  judges <- n * var(colMeans(x))
  error <- sum((x - outer(rowMeans(x), colMeans(x), "+") + mean(x))^2) / ((n - 1) * (k - 1))
  single <- (answers - error) / (answers + (k - 1) * error + k * (judges - error) / n)
  average <- k * single / (1 + (k - 1) * single)
  report(c("agreement", name), single.value = single, average.value = average)
}

if (length(raters) >= 2 && nrow(by_rater("score")) >= 3) {
  scores <- by_rater("score")
  pairs <- combn(length(raters), 2)
  for (i in seq_len(ncol(pairs))) {
    a <- scores[, pairs[1, i]]
    b <- scores[, pairs[2, i]]
    by_chance <- mean(a^2) + mean(b^2) - 2 * mean(a) * mean(b)
    report(c("agreement", "weighted_kappa", i),
      exact = mean(a == b), kappa.value = 1 - mean((a - b)^2) / by_chance
    )
  }
  icc("icc", scores)
  icc("icc_of_correct_changes", by_rater("correct"))
}

cat(sprintf("%-58s %.4g\n", results$statistic, results$value), sep = "")
quoted <- paste0('"', gsub('"', '""', results$statistic), '"')
lines <- c("statistic,value", sprintf("%s,%.12g", quoted, results$value))
writeLines(enc2utf8(lines), "r-results.csv", useBytes = TRUE)
