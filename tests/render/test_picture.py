from io import BytesIO

from PIL import Image, ImageChops
from pypdf import PdfReader

from tests.render.map.scenes import AWKWARD, vault
from undercroft.adventure.chart import referee_chart
from undercroft.render import fonts, picture
from undercroft.render.map import map_svg
from undercroft.render.picture import svg_to_pdf, svg_to_png

HALF_RED = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 2 10 10">'
    '<rect x="-5" y="2" width="5" height="10" fill="#f00"/></svg>'
)


def test_a_png_has_exactly_the_size_asked_for():
    picture = Image.open(BytesIO(svg_to_png(HALF_RED, 334, 77))).convert("RGB")
    assert picture.size == (334, 77)
    assert picture.getpixel((165, 76)) == (255, 0, 0)
    assert picture.getpixel((168, 0)) == (255, 255, 255)


def test_a_pdf_keeps_an_awkward_name_as_text_and_is_the_same_each_time():
    name = AWKWARD.removesuffix(" 竜")  # Not every machine has a font for it.
    svg = map_svg(referee_chart(vault(title=name), 1), style="plain")
    pdf = svg_to_pdf(svg)
    [page] = PdfReader(BytesIO(pdf)).pages
    assert name in page.extract_text()
    assert pdf == svg_to_pdf(svg)


def test_a_letter_that_no_font_has_is_named():
    # Typst carries its own Greek. The other letter is for private use.
    [warning] = fonts.warnings("Æthel Ω \U0010abcd\U0010abcd")
    assert "\U0010abcd (U+10ABCD), so" in warning
    assert "Ω" not in warning
    assert fonts.warnings("Æthel’s Ω — $5") == ()


def test_a_picture_drawn_in_strips_is_the_picture_drawn_whole(monkeypatch):
    svg = map_svg(referee_chart(vault(), 1), style="colour")
    width, height = (round(side / 4) for side in picture.svg_size(svg))
    whole = Image.open(BytesIO(svg_to_png(svg, width, height))).convert("RGB")
    monkeypatch.setattr(picture, "_STRIP_PIXELS", width * 70)
    strips = Image.open(BytesIO(svg_to_png(svg, width, height))).convert("RGB")
    difference = ImageChops.difference(whole, strips).convert("L").histogram()
    assert sum(difference[40:]) < width * height / 1000
