# From the package's root: Rscript -e 'pkgdown::build_site()'
# Without a network, first set options(pkgdown.internet = FALSE).
template:
  bootstrap: 5
  includes:
    # The README links to the vignettes' sources, which the site has as articles.
    # A dollar sign here would be taken for part of pandoc's template.
    after_body: >
      <script>for (const link of document.querySelectorAll('a[href^="vignettes/"]'))
      link.href = link.getAttribute("href").replace("vignettes/", "articles/").replace(".Rmd", ".html");
      </script>

articles:
- title: Guides
  navbar: Guides
  contents: [sigsift, clinical, exomes, relapse, discovery, migrating]
- title: Methods and measurements
  navbar: Methods and measurements
  contents: [methods, benchmarks, mmsig-paper]

reference:
- title: Read variants and count them
  contents:
  - build_catalog
  - read_variants
  - dropped
  - split_variants
  - count_opportunities
  - sigsift_example

- title: Work with catalogs
  contents:
  - read_catalog
  - as_catalog
  - collapse_catalog
  - downsample_catalog
  - channel_names

- title: Choose reference signatures
  contents:
  - cosmic_signatures
  - signature_info
  - as_signatures
  - compare_signatures

- title: Fit signatures
  contents:
  - fit_signatures
  - tissues
  - cohort_prior
  - bootstrap_fit

- title: Read a fit
  contents:
  - processes
  - presence
  - exposures
  - share_intervals
  - explanations
  - signatures
  - attribute_variants
  - strand_bias
  - as.data.frame.sigsift_fit
  - '"[.sigsift_fit"'

- title: Compare samples and groups
  contents:
  - compare_exposures
  - regress_exposures
  - cluster_samples

- title: Discover signatures
  contents:
  - discover_signatures
  - decompose_signatures
  - select_signatures
  - cost_curve
  - profile_intervals

- title: Simulate
  contents:
  - simulate_catalog
  - dilution_series

- title: Plot
  contents:
  - starts_with("plot_")
  - autoplot
  - theme_sigsift

- title: Report and export
  contents:
  - signature_report
  - write_table
  - as_summarized_experiment
  - knit_print

- title: Run from a shell or on a cluster
  contents:
  - sigsift_cli
  - sigsift_workers
