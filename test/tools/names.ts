// Model-labelled. Each entry is a name, with the names of its parameters in brackets.
export const NAMES = {
  read: `
    get_file_contents(owner,repo,path) list_commits pull_request_read(method) issue_read search_code(q) get_me
    list_workflow_runs get_workflow_run get_job_logs list_deploy_keys get_latest_release list_merge_requests
    get_commit_diff mr_discussions(page) conversations_history(channel_id,limit) conversations_replies(channel_id,cursor)
    channels_list slack_get_thread_replies API-post-search(query) API-get-block-children API-retrieve-a-page
    API-post-database-query(database_id,filter) notion-search(query) retrieve_balance list_payment_intents list_refunds
    whoami find_organizations get_issue_details search_events getJiraIssue searchJiraIssuesUsingJql(jql) lookupAccountId
    atlassianUserInfo ListBuckets DescribeDBInstances GET_USER s3:GetObject storage_account_list sql_db_list sql_db_show
    keyvault_secret_get monitor_metrics_query monitor_workspace_log_query(query) role_assignment_list deploy_plan_get
    pods_list_in_namespace pods_log pods_top nodes_stats_summary configuration_view events_list helm_list kubectl_get
    kubectl_describe kubectl_logs git_status git_log git_diff_staged git_blame directory_tree read_text_file readfile
    list_allowed_directories resolve-library-id(libraryName) query-docs(query) take_screenshot take_snapshot
    browser_snapshot browser_console_messages browser_network_requests list_network_requests get_network_request
    web_search(query) brave_web_search(query,count) tavily-search(query) websearch(query) weather(city) current_time
    stock_price(ticker) company_news(symbol) exchange_rates(since) build_status deploy_logs order_history commit_list
    run_list workflow_run_get test_run_status run_report(property_id) run_search(query) execute_promql_query(query)
    read_query(query) list_tables describe_table explain_query(sql) analyze_db_health validate_sql(sql) count_documents
    generate_typescript_types calculate_sum convert_currency(amount) think(thought)
    mcp__shell__list_sessions mcp__deploy__get_app run.jobs.list drive.files.get
    get_create_table_statement list_users_and_teams get_update wait_for_deployment open_nodes issue_comments
    file_share_list(limit) download_attachment(id) export_csv(id) table_type_list crm_search_contact(title) memory_recall get_count(output_tokens) check_status preview_email get_lock_status
    list_starred_repositories list_unread_messages get_open_issues list_pull_requests search_and_read get_run_output
    best_practices search_commands(command) list_installed_apps list_available_commands get_script hub_repo_details
    model_search paper_search repo_list_pull_requests_by_repo pipelines_get_build_log wit_my_work_items(top)
    testplan_list_test_cases build_get_status release_get_definitions wiki_get_page_content get_user_by_email(email)
    bulk_get_items batch_read email_search mail_list_folders load_balancer_list snapshot_list backup_get
    domain_availability(domain) dns_records_list get_pull_request_review_comments list_open_orders index_stats
    protect_list_sensors monitor_availability current_user is_ready ping
    test_db_connection wait_for_next_event resolve_hostname transcribe_audio git_reflog stepwise(thought)
    get_file_download_url(path) generate_curl_command compute_disk_list
    run_diagnostics run_health_check verify_signature(signature) wait_for_element(selector) load_skill(name)
    goto_definition(file,line) check_before_delete list_trash budget_vs_actuals
    wallet_has_funds reposted_by_list generate_uuid`,
  network: `
    fetch(url) open_page(url) open_url(target) browser_navigate(url) navigate_page(url) goto(address) web_fetch(input)
    WebFetch(url,prompt) scrape(url) crawl_site(start) read_webpage(link) extract(urls) get_page_text(pageUrl)
    http_get(url) screenshot(url) ping_host(host) ping(target) whois(domain) read_file(path,isUrl)`,
  write: `
    create_issue add_comment update_page push_files merge_pull_request fork_repository request_copilot_review
    issue_write sub_issue_write mark_all_notifications_read mark_as_read dismiss_notification star_repository
    chat.postMessage slack_post_message conversations_add_message API-patch-page API-post-page notion-move-pages
    communication_email_send sendEmail SEND_SMS create_refund finalize_invoice cancel_subscription transitionJiraIssue
    editJiraIssue resolve_issue resolve_thread assign_user unassign_user rebuild_index reindex get_or_create_user
    find_and_replace search_replace fetch_and_merge read_write_file list_add_item list_create view_update list_push
    update_list set_status post_status log_weight schedule_scan deploy_metadata apply_migration pause_project
    resources_create_or_update helm_install kubectl_apply kubectl_scale git_commit git_checkout git_push git_stash
    browser_click browser_type fill_form press_key select_option hover drag upload_file handle_dialog write_file
    writefile edit_file move_file mkdir place_order book_flight check_in check_out_cart log_in open_pull_request
    generate_image generate_api_key take_vm_snapshot get_upload_url download_file(url,savePath) export(output_path)
    ask_user(question) http_request(url,method) get_messages(markAsRead) manage_users save_query create_view
    create_search_index share_list sort_list order_pizza download_file(path) export_to_file todo_update_list(limit) git_fetch bump_version take_screenshot(filePath) send_search_results mcp__search__create_index new_page(url)
    provide_feedback verify_email comment_on_issue label_issue import_list start_export query_cache_refresh
    protect_branch deactivate_user list_blocked_by_add file_versions(deleteAll) check_off_item sync_status batch_records(limit) click_get_started upload_file_get_url audit_site(outputDirPath)`,
  destructive: `
    delete_file deleteUser DELETE_ALL remove_member drop_table truncate_table purge_cache pods_delete kill_process
    terminate_instances helm_uninstall revoke_token git_reset clear_history flush_db list_delete search_index_delete
    read_and_delete archive_delete deletefile rm mcp__reader__delete_item delete.list empty_trash list_remove_item`,
  execute: `
    bash shell terminal run_command execute_command exec eval evaluate_script browser_evaluate run_python python_repl
    code_interpreter execute_sql run_sql query(sql) sql_query(query) mysql_query(query) query_database(query)
    run_query(sql) execute_query(query) mcp__postgres__run_query(text) query(query) pods_exec kubectl_generic start_process(command) send_command ssh(host) call_aws(cli_command)
    invoke_lambda run_tests graphql(query,variables) get_output(command) Bash(command) mcp__files__exec run_code(code)`,
  unknown: `
    return_item obtain_lease frobnicate foo_bar tool1 x water_plants zap_users fetch_and_frobnicate user_status(value) items(action)
    site_pages(actions) issue_labels(labels) task_status(id,status) compute_disk_thaw tip(user)
    получить_список dеlete_list`,
};

/** The entries of a list above, as tool definitions. */
export function toolsOf(list) {
  return list
    .trim()
    .split(/\s+/)
    .map((entry) => {
      const [name, ...parameters] = entry.split(/[(,)]/).filter(Boolean);
      return {
        name,
        inputSchema: { type: 'object', properties: Object.fromEntries(parameters.map((key) => [key, {}])) },
      };
    });
}
