template:
  bootstrap: 5

reference:
  - title: Is the questionnaire biased?
    contents: [fit_dif, difkit_model, item_effects, dtf, cutoff_bias, subscale_bias,
      diagnosis_gaps, autoplot.difkit_model]
  - title: What can be done about it?
    contents: [fair_cutoff, score_crosswalk, fair_short_form]
  - title: The same analysis, step by step
    contents: [find_anchors, fit_irt, test_dif, item_parameters, predict.difkit_model, dif_classical]
  - title: Prepare and describe the answers
    contents: [difkit_data, score_items, instrument, describe_items]
  - title: Check the model
    contents: [check_dimensionality, item_fit, local_dependence, test_information]
  - title: Whom does a diagnostic rule get wrong?
    contents: [audit_errors, tidy.difkit_audit, autoplot.difkit_audit]
  - title: Would a tree or a forest do better?
    contents:
      - compare_classifiers
      - tidy.difkit_comparison
      - fit_tree
      - tidy.difkit_tree
      - predict.difkit_classifier
      - feature_importance
      - autoplot.difkit_tree
  - title: Score the ADOS
    contents: [score_ados, ados_rules, pool_ados_modules, iq_level]
  - title: Plan and report
    contents: [simulate_responses, dif_power, tidy.difkit_power, write_report]
  - title: Data
    contents: [aq10_sim, ados_sim, ados_counts]

articles:
  - title: Use
    navbar: ~
    contents: [difkit, remedies, covariates, surveys, subscales, from-mirt]
  - title: The two papers
    navbar: The two papers
    contents: [aq10-paper, ados-paper]
  - title: Background
    navbar: Background
    contents: [methods, trust, speed]
