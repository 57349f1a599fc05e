<?php
// Does one thing that a teacher or a student does in Moodle, through Moodle's own code.
// The arguments are the site's folder, the name of a function below, and its arguments in JSON.

define('CLI_SCRIPT', true);
[, $site, $action, $arguments] = $argv;

$source = getenv('MOODLE_SOURCE');
$CFG = (object) [
    'dbtype' => 'pgsql',
    'dblibrary' => 'native',
    'dbhost' => 'localhost',
    'dboptions' => ['dbsocket' => "$site/postgres"],
    'dbname' => 'postgres',
    'dbuser' => 'moodle',
    'dbpass' => '',
    'prefix' => 'mdl_',
    'wwwroot' => 'http://moodle.invalid',
    'dataroot' => "$site/data",
    'langotherroot' => "$source/lang",
    'admin' => 'admin',
    'timezone' => 'America/Sao_Paulo',
    'noemailever' => true,
    'grade_decimalpoints' => 1,
];
if ($action === 'install') {
    define('CACHE_DISABLE_ALL', true);
}
require "$source/lib/setup.php";
require_once "$CFG->libdir/clilib.php";

if ($action !== 'install') {
    require_once "$CFG->libdir/csvlib.class.php";
    require_once "$CFG->libdir/gradelib.php";
    require_once "$CFG->libdir/testing/generator/lib.php";
    require_once "$CFG->dirroot/mod/assign/locallib.php";
    require_once "$CFG->dirroot/mod/assign/feedback/offline/importgradeslib.php";
    \core\session\manager::set_user(get_admin());
}
$action(...json_decode($arguments, true));

function install() {
    global $CFG;
    require_once "$CFG->libdir/adminlib.php";
    require_once "$CFG->libdir/installlib.php";
    install_cli_database(['adminpass' => random_string(), 'adminemail' => 'a@example.com'], false);
}

/** A course in that language, with one assignment out of 10. Prints the assignment's id. */
function create_assignment(string $language, int $students) {
    $generator = new testing_data_generator();
    $course = $generator->create_course(['shortname' => random_string(), 'lang' => $language]);
    $assignment = $generator->create_module('assign', [
        'course' => $course->id,
        'grade' => 10,
        'duedate' => time() + DAYSECS,
        'submissiondrafts' => 0,
        'assignsubmission_file_enabled' => 1,
        'assignsubmission_file_maxfiles' => 5,
        'assignsubmission_file_maxsizebytes' => 0,
        'assignfeedback_comments_enabled' => 1,
        'assignfeedback_offline_enabled' => 1,
    ]);
    foreach (range(1, $students) as $number) {
        $generator->create_and_enrol($course, 'student', [
            'username' => "estudante-$assignment->cmid-$number",
            'firstname' => 'Estudante',
            'lastname' => "$number",
        ]);
    }
    echo $assignment->cmid;
}

/** Makes the assignment one for teams. Each is given by its name, with its students' numbers. */
function form_teams(int $id, array $teams) {
    global $DB;
    $generator = new testing_data_generator();
    $assignment = open_assignment($id)->get_instance();
    $DB->set_field('assign', 'teamsubmission', 1, ['id' => $assignment->id]);
    foreach ($teams as $name => $numbers) {
        $group = $generator->create_group(['courseid' => $assignment->course, 'name' => $name]);
        foreach ($numbers as $number) {
            groups_add_member($group, student($id, $number));
        }
    }
}

/** Moves all that has happened into the past, and makes the deadline an hour ago. */
function let_a_week_pass(int $id) {
    global $DB;
    $assignment = open_assignment($id)->get_instance()->id;
    foreach (['assign_grades', 'assign_submission'] as $table) {
        $sql = "UPDATE {{$table}} SET timemodified = timemodified - ? WHERE assignment = ?";
        $DB->execute($sql, [WEEKSECS, $assignment]);
    }
    $DB->set_field('assign', 'duedate', time() - HOURSECS, ['id' => $assignment]);
}

function hand_in(int $id, int $number, string $program) {
    \core\session\manager::set_user(student($id, $number));
    $data = (object) ['files_filemanager' => draft('jogo.py', $program)];
    if (!open_assignment($id)->save_submission($data, $notices)) {
        cli_error(implode(' ', $notices));
    }
}

/** What the teacher does in Moodle's grader. The comment is HTML. */
function grade_by_hand(int $id, int $number, ?float $grade, string $comment) {
    open_assignment($id)->save_grade(student($id, $number)->id, (object) [
        'grade' => $grade ?? '',
        'attemptnumber' => -1,
        'assignfeedbackcomments_editor' => ['text' => $comment, 'format' => FORMAT_HTML],
    ]);
}

/** Prints the ZIP of these students or, if none is given, of the whole class. */
function download_submissions(int $id, int ...$numbers) {
    $selected = array_map(fn($number) => student($id, $number)->id, $numbers);
    $downloader = new \mod_assign\downloader(open_assignment($id), $selected ?: null);
    $downloader->load_filelist();
    $downloader->download_zip();
}

function download_worksheet(int $id) {
    open_assignment($id)->get_feedback_plugin_by_type('offline')->download_grades();
}

/** Uploads it without the box that allows updating records that were modified more recently. */
function upload_worksheet(int $id, string $file) {
    $_POST['sesskey'] = sesskey();
    $import = csv_import_reader::get_new_iid('assignfeedback_offline');
    $plugin = open_assignment($id)->get_feedback_plugin_by_type('offline');
    $plugin->process_import_grades(draft('planilha.csv', file_get_contents($file)), $import, false);
}

/** Prints each student's grade and comment, as the course's gradebook stores them. */
function gradebook(int $id, int $students) {
    $item = open_assignment($id)->get_grade_item();
    foreach (range(1, $students) as $number) {
        $entry = $item->get_grade(student($id, $number)->id, false);
        $grade = $entry->finalgrade === null ? null : (float) $entry->finalgrade;
        $entries[] = [$grade, (string) $entry->feedback];
    }
    echo json_encode($entries);
}

function open_assignment(int $id): assign {
    global $PAGE;
    [$course, $module] = get_course_and_cm_from_cmid($id, 'assign');
    $PAGE->set_cm($module, $course);
    $PAGE->set_url('/mod/assign/view.php', ['id' => $id]);
    return new assign(context_module::instance($id), $module, $course);
}

function student(int $id, int $number): stdClass {
    return core_user::get_user_by_username("estudante-$id-$number");
}

/** Puts a file where an upload form would, and gives the id of that place. */
function draft(string $name, string $content): int {
    global $USER;
    $item = file_get_unused_draft_itemid();
    get_file_storage()->create_file_from_string([
        'contextid' => context_user::instance($USER->id)->id,
        'component' => 'user',
        'filearea' => 'draft',
        'itemid' => $item,
        'filepath' => '/',
        'filename' => $name,
    ], $content);
    return $item;
}
