from playwright.sync_api import expect

from tests.support.office import word_file


def choose(page, name, content):
    upload = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Open a .docx or .txt file").set_input_files(upload)


def test_a_student_sees_how_each_encoding_reads_before_opening(open_page, student):
    text = "王小明\nMany pupils sleep too little."
    page = open_page(student, "/essays/")
    choose(page, "Sleep.txt", text.encode("cp950"))
    expect(page.locator("#sample")).to_contain_text("read as Western European (Windows-1252)")
    page.get_by_label("Encoding").select_option(label="Chinese, traditional (Big5)")
    expect(page.locator("#sample mark")).to_have_text(["王小明"])
    page.get_by_role("button", name="Open the essay").click()
    expect(page.locator("textarea")).to_have_value(text)


def test_the_editor_says_what_a_word_file_lost(open_page, student):
    page = open_page(student, "/essays/")
    choose(page, "Farm.docx", word_file("<w:p><w:r><w:t>A farm.</w:t><w:drawing/></w:r></w:p>"))
    expect(page.locator("textarea")).to_have_value("A farm.")
    expect(page.get_by_text("were left out: pictures")).to_be_in_viewport()
